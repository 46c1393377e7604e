#include "driver/alternation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console/stop_signals.hpp"
#include "host/stopwatch.hpp"
#include "machine/launch_record.hpp"
#include "text/names.hpp"

namespace distbench::driver {

std::optional<Alternation::End> Alternation::launch(Side& side, std::size_t point, bool is_new,
                                                    const Hooks& hooks) {
  std::optional<Launched> launched = is_asked_to_stop() ? std::nullopt : side.launch(point);
  if (!launched) return End::stopped;
  for (auto& entry : launched->results.launches)
    entry.second.provenance[pair_fact] = pair_name(id_, pairs_);
  if (hooks.keep) hooks.keep(launched->results, is_new);
  Results& results = is_new ? new_results_ : old_results_;
  results.launches.merge(launched->results.launches);
  std::ranges::move(launched->results.points, std::back_inserter(results.points));
  // At once, since the points that it pointed to may have moved.
  judged_ = judge_paired_run(old_results_, new_results_, id_);
  if (launched->failure.empty()) return std::nullopt;
  failure_ =
      printable(fmt::format("the {} command failed: {}. Its log is {}", is_new ? "new" : "old",
                            launched->failure, launched->log.string()));
  return End::failed;
}

bool Alternation::wants_more(const PlannedPoint& planned, const IsEnough& is_enough) const {
  return std::ranges::any_of(judged_.points, [&](const PairedPoint& point) {
    return fact_of(new_results_, point.new_points.front()->launch_id, planned_point_fact) ==
               planned.id() &&
           !is_enough(judged_, point);
  });
}

Alternation::End Alternation::run(Side& old_side, Side& new_side, const Request& request,
                                  const Hooks& hooks) {
  id_ = new_launch_id();
  const Stopwatch stopwatch;
  const std::vector<PlannedPoint>& planned = new_side.points();
  for (std::int64_t round = 0;; ++round) {
    const Stopwatch round_stopwatch;
    for (std::size_t point = 0; point < planned.size(); ++point) {
      if (round > 0 && !wants_more(planned[point], hooks.is_enough)) continue;
      // Each goes first in turn, so that neither a drift nor a warm cache favours one.
      for (const bool is_new : {round % 2 == 1, round % 2 == 0}) {
        if (const auto end = launch(is_new ? new_side : old_side, point, is_new, hooks))
          return *end;
      }
      ++pairs_;
    }
    if (judged_.points.empty()) {
      failure_ = "the commands time nothing alike. " + join(judged_.left_out, " ");
      return End::failed;
    }
    if (hooks.report) hooks.report(judged_, round + 1);
    const auto is_enough = [&](const PairedPoint& point) {
      return hooks.is_enough(judged_, point);
    };
    if (std::ranges::all_of(judged_.points, is_enough)) return End::enough;
    if (round + 1 == request.max_pairs ||
        stopwatch.seconds() + round_stopwatch.seconds() > request.budget_seconds) {
      return End::out_of_budget;
    }
  }
}

}  // namespace distbench::driver
