#include "sweep/tune/tune_point.hpp"

#include "parallel/agreement.hpp"
#include "results/statistics.hpp"
#include "sweep/measure/ceilings.hpp"
#include "sweep/plan/open_settings.hpp"
#include "sweep/preflight/preflight.hpp"
#include "sweep/tune/race.hpp"

namespace distbench {
namespace {

/// Of the time that measuring the point will take.
constexpr double max_tuning_cost = 3;

double trial_step_seconds(PointRun& trial) {
  const TimeBatch time_batch = [&](std::int64_t steps) { return trial.stepper->time_batch(steps); };
  const SamplingRule& rule = trial.request.sampling;
  if (rule.is_noiseless) return time_batches(warm_up(rule, time_batch), time_batch, 1).front();
  const double second_step = time_batch(1);
  // Trials differ more than their steps do, so long steps are better spent on more trials.
  if (second_step > 2 * rule.batch_seconds()) return std::min(second_step, time_batch(1));
  constexpr std::size_t batches = 3;
  const std::int64_t steps = repeats_lasting(rule.batch_seconds() / 2, second_step);
  return median(time_batches(steps, time_batch, batches));
}

/// The winner's measurement will take at least this, with its verification and snapshots on top.
double least_measuring_seconds(const SamplingRule& rule, double set_up_seconds,
                               double step_seconds) {
  return set_up_seconds + least_ceiling_seconds(rule) + least_sampling_seconds(rule, step_seconds) +
         least_breakdown_seconds(rule.expected_steps(step_seconds), step_seconds);
}

/// Only one setting's fields fit in memory, so each trial sets its own up.
std::optional<TrialTimes> take_trial(const PlannedPoint& planned, PointRun& run) try {
  const Stopwatch stopwatch;
  double set_up_seconds = 0;
  double step_seconds = 0;
  {
    Point unused;
    PointRun trial{planned,      run.ranks,  unused,
                   run.watchdog, run.launch, [&](const char* /*stage*/) { run.enter("tuning"); }};
    set_up(trial);
    take_first_step(trial);
    fit_overlap(trial);
    set_up_seconds = run.ranks.max(stopwatch.seconds());
    step_seconds = trial_step_seconds(trial);
  }
  return TrialTimes{step_seconds, run.ranks.max(stopwatch.seconds()),
                    max_tuning_cost * least_measuring_seconds(run.request.sampling, set_up_seconds,
                                                              step_seconds)};
} catch (const AgreedError&) {
  return std::nullopt;
}

}  // namespace

Setting tune_point(PointRun& run, const Machine& machine) {
  const SettingGrid grid = settings_to_try(run.planned);
  const RaceRules rules{grid.size(), grid.front().size(), run.request.sampling.is_noiseless};
  if (rules.partitions * rules.methods == 1) return grid.front().front();

  // The built-in kernels are the same code, and need no compiling.
  PlannedPoint plain = run.planned;
  Request request = run.request;
  request.jit.reset();
  plain.request = std::make_shared<const Request>(std::move(request));

  const Stopwatch stopwatch;
  Tuning tuning{.settings = static_cast<std::int64_t>(rules.partitions * rules.methods)};
  const Entrant winner = run_race(rules, [&](const Entrant& entrant) -> std::optional<TrialTimes> {
    const Setting& setting = grid[entrant.partition][entrant.method];
    const PlannedPoint planned = with_setting(plain, setting);
    const bool can_run =
        run.ranks.is_root() && machine_refusal(planned, machine.sites).text.empty();
    if (run.ranks.broadcast(can_run ? 1 : 0) == 0) return std::nullopt;
    const std::optional<TrialTimes> times = take_trial(planned, run);
    if (times) tuning.trials.push_back({setting, times->step_seconds});
    return times;
  });
  tuning.seconds = stopwatch.seconds();
  run.point.tuning = std::move(tuning);
  return grid[winner.partition][winner.method];
}

}  // namespace distbench
