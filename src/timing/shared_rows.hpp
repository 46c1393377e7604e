#pragma once

#include "parallel/communicator.hpp"
#include "timing/step_timeline.hpp"

namespace distbench {

/// The rows of all ranks' timelines, as one list.
struct SharedRows {
  /// In the order in which they were first entered.
  std::vector<std::string> names;
  /// The most that any rank spent in each.
  std::vector<double> seconds;

  /// The longest, and for the rest a row of their kind: no more than `limit`, or than the kinds.
  [[nodiscard]] SharedRows longest(std::size_t limit) const;
  /// Where each row of one rank's timeline counts.
  [[nodiscard]] std::vector<std::size_t> places_of(const StepTimeline& timeline) const;
};

/// Collective.
SharedRows share_rows(const Communicator& ranks, const StepTimeline& timeline);

}  // namespace distbench
