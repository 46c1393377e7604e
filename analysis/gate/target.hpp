#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/history/history.hpp"

namespace distbench {

/// What a check is asked to judge. With none of these, it is the latest run on main.
struct TargetChoice {
  std::int64_t pull_request = 0;
  std::string commit;
  /// A tag or a commit.
  std::string baseline;
};

/// Which runs are judged, and against which.
struct Target {
  const Revision* head = nullptr;
  /// The revisions that the baselines are made from, oldest first.
  std::vector<const Revision*> past;
  /// Those that are held against the end of `past`, ending with the head. Empty if the head is on
  /// main with no fixed baseline, and so ends `past` itself.
  std::vector<const Revision*> judged;
  /// "main at 1a2b3c4d", "PR 12 at 5e6f7a8b".
  std::string head_name;
  /// "its earlier runs", "main at its merge base, 1a2b3c4d".
  std::string base_name;
  /// Any way in which these differ from what was asked.
  std::vector<std::string> notes;
};

/// Throws InputError if the history has no such run.
Target choose_target(const History& history, const TargetChoice& choice);

/// A revision against main's earlier runs, or against its merge base.
Target target_at(const History& history, const Revision& head);

/// Whether it has a run that the gate judges: not a profile, and not a mere notice of a start.
bool has_outcome(const Revision& revision);

}  // namespace distbench
