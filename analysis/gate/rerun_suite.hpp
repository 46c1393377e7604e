#pragma once

#include "analysis/gate/check.hpp"

namespace distbench {

/// A suite of distbench's own points that are to be watched. Empty if there are none.
std::string rerun_suite(const GateCheck& check);

struct PairedSuite {
  /// The baseline's commit, which the first line names too.
  std::string commit;
  std::string text;
};

/// The suspect points that one commit is a fair baseline for, which are usually all of them. Empty
/// if there are none.
PairedSuite paired_suite(const GateCheck& check);

}  // namespace distbench
