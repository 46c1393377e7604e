#include "analysis/dashboard/progress.hpp"

#include <algorithm>

namespace distbench {
namespace {

bool has_results_from(const Revision& revision, const std::string& runner) {
  return std::ranges::any_of(revision.runs, [&](const StoredRun* run) {
    return run->runner == runner && !run->profiled && !run->source.empty();
  });
}

/// A runner that has reported on a later commit of the same branch has passed this one over.
bool may_yet_report(const History& history, const Revision& head, const std::string& runner) {
  const auto is_report = [&](const Revision& revision) {
    return revision.on_main == head.on_main &&
           revision.origin.pull_request == head.origin.pull_request &&
           (head.on_main || revision.origin.branch == head.origin.branch) &&
           has_results_from(revision, runner);
  };
  return std::ranges::none_of(std::span(history.revisions()).subspan(head.place), is_report);
}

}  // namespace

std::string_view to_text(Wait wait) { return wait == Wait::running ? "running" : "yet to report"; }

Progress progress_of(const History& history, const GateCheck& check) {
  Progress progress;
  for (const Failure& failure : check.failures) {
    if (failure.series != nullptr) continue;
    if (failure.reason == still_running) {
      progress.awaited[failure.runner] = Wait::running;
    } else if (failure.kind == FailureKind::vanished &&
               may_yet_report(history, *check.target.head, failure.runner)) {
      progress.awaited.try_emplace(failure.runner, Wait::unreported);
    }
  }
  for (const Failure& failure : check.failures) {
    const bool is_absence =
        failure.kind == FailureKind::incomplete || failure.kind == FailureKind::vanished;
    if (!is_absence || !progress.awaited.contains(failure.runner))
      progress.problems.push_back(&failure);
  }
  return progress;
}

}  // namespace distbench
