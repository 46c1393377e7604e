#pragma once

#include "analysis/gate/check.hpp"

namespace distbench {

/// A suite with a group for each of distbench's own points that is to be watched; or "" if none is.
std::string rerun_suite(const GateCheck& check);

}  // namespace distbench
