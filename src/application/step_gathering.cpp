#include "application/step_gathering.hpp"

#include <fmt/format.h>

#include "results/statistics.hpp"
#include "text/units.hpp"

namespace distbench::application {
namespace {

/// Ranks that took no step, such as servers of I/O, have no say.
void gather_samples(Point& point, const Communicator& ranks, const Recorder& recorder,
                    double step_seconds) {
  const StepTimeline& timeline = recorder.timeline();
  const std::int64_t own = timeline.steps();
  const auto maximum = static_cast<std::int64_t>(ranks.max(static_cast<double>(own)));
  if (maximum == 0) return;
  const std::int64_t fewest = ranks.min(own > 0 ? own : maximum);
  const double slowest_seconds = ranks.max(step_seconds);
  const std::int64_t slowest =
      ranks.min(own > 0 && step_seconds == slowest_seconds ? own : maximum);
  if (fewest != maximum) {
    point.warnings.push_back(
        {"unequal-steps",
         fmt::format("ranks timed from {} to {} steps, so the samples are only of those that took "
                     "as many as the slowest",
                     fewest, maximum)});
  }
  const auto slowest_of = [&](std::vector<double> values) {
    values.resize(std::llround(ranks.max(static_cast<double>(values.size()))));
    ranks.max_in_place(values);
    return values;
  };
  // The latest rank at each batch's end, and not the longest batch: one delay travels from
  // neighbour to neighbour, and would count again in every batch on its way.
  const std::vector<double> elapsed =
      slowest_of(own == slowest ? timeline.elapsed_seconds() : std::vector<double>{});
  const StepSamples samples =
      own == slowest ? timeline.samples(elapsed, slowest_seconds,
                                        point.evidence.periods.value_or(Periods{}).steps)
                     : StepSamples{};
  point.steps_per_sample = std::llround(ranks.max(static_cast<double>(samples.steps_each)));
  point.samples = slowest_of(samples.seconds);
}

/// One rank's work between steps is left out of its own, but the others wait for it inside theirs.
void gather_time_between_steps(Point& point, const Communicator& ranks, double step_seconds,
                               double between_seconds) {
  constexpr double max_share = 0.02;
  const std::vector<double> steps = ranks.gather(step_seconds);
  const std::vector<double> between = ranks.gather(between_seconds);
  if (!ranks.is_root()) return;
  const RankSpread step = spread_over_ranks(steps);
  const RankSpread gap = spread_over_ranks(between);
  const double excess = gap.max - between[step.slowest_rank];
  if (excess <= max_share * step.max) return;
  point.warnings.push_back(
      {warning_code::work_between_steps,
       fmt::format("between steps, rank {} takes {} longer than rank {}, whose step is the time "
                   "reported and may be waiting for it; move that work into the step",
                   gap.slowest_rank, format_seconds(excess), step.slowest_rank)});
}

}  // namespace

void gather_steps(Point& point, const Communicator& ranks, const Recorder& recorder) {
  const double step_seconds = recorder.regions().totals()[region_name::step].seconds;
  gather_samples(point, ranks, recorder, step_seconds);
  gather_time_between_steps(point, ranks, step_seconds, recorder.seconds_between_steps());
}

}  // namespace distbench::application
