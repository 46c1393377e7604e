#pragma once

#include <map>

#include "analysis/gate/check.hpp"

// The gate fails a build that has not ended. The dashboard shows builds as they run, so it tells
// what has gone wrong from what has not happened yet.

namespace distbench {

enum class Wait : std::uint8_t { running, unreported };

std::string_view to_text(Wait wait);

/// It points into its check.
struct Progress {
  /// By runner.
  std::map<std::string, Wait> awaited;
  /// The failures that waiting will not mend.
  std::vector<const Failure*> problems;
};

Progress progress_of(const History& history, const GateCheck& check);

}  // namespace distbench
