
#include <fmt/format.h>

#include <algorithm>

#include "device/runtime.hpp"
#include "device/thread_share.hpp"
#include "parallel/agreement.hpp"
#include "sweep/measure/flux_tile_trial.hpp"
#include "sweep/measure/point_run.hpp"
#include "text/names.hpp"
#include "timing/step_evidence.hpp"

namespace distbench {
namespace {

TimeBatch batch_timer(PointRun& run) {
  return [&](std::int64_t steps) { return run.stepper->time_batch(steps); };
}

/// Of each thread that runs kernels, if there are several.
std::vector<double> queued_seconds_by_thread() {
  if (device::host_threads() == 1) return {};
  std::vector<double> seconds(device::host_threads());
  device::on_host_threads([&](const device::ThreadShare& share) {
    seconds[share.thread] = RunQueueDelay().seconds().value_or(0);
  });
  return seconds;
}

/// A launch waits for all of its threads, so the rank loses what the most delayed one does.
void count_delayed_threads(ProcessorShares& shares, const std::vector<double>& queued_before,
                           double wall_seconds) {
  const std::vector<double> queued = queued_seconds_by_thread();
  for (std::size_t thread = 0; thread < queued.size() && shares.queued; ++thread) {
    const double share = (queued[thread] - queued_before[thread]) / wall_seconds;
    shares.queued = std::max(*shares.queued, std::min(share, 1.0));
  }
}

void inject_slowdown(PointRun& run, const Slowdown& slowdown) {
  const std::int64_t steps = warm_up(run.request.sampling, batch_timer(run));
  Breakdown breakdown =
      break_down(*run.domain, *run.stepper, steps, run.request.sampling.is_noiseless);
  if (run.ranks.rank() == slowdown.rank) {
    run.stepper->set_delay(breakdown.regions[region_name::compute].seconds * slowdown.percent /
                           100);
  }
  run.point.warnings.push_back(
      {"injected-slowdown", fmt::format("rank {}'s compute was slowed by {:g}% on purpose",
                                        slowdown.rank, slowdown.percent)});
}

}  // namespace

void choose_flux_tile(PointRun& run) {
  if (!run.has_flux_tiles) return;
  run.enter("trying the flux tiles");
  const FluxTileTrial trial = try_flux_tiles([&](device::FluxTile tile, std::int64_t steps) {
    run.domain->set_flux_tile(tile);
    return run.stepper->time_batch(steps);
  });
  run.domain->set_flux_tile(trial.faster());
  run.point.flux_tile = name_of(trial.faster());
  run.point.edges_tile_seconds = trial.edges_seconds;
  run.point.apron_tile_seconds = trial.apron_seconds;
}

void warm_up_steps(PointRun& run) {
  run.enter("warming up");
  if (run.request.slowdown && run.request.slowdown->rank < run.ranks.size()) {
    inject_slowdown(run, *run.request.slowdown);
  }
  run.point.steps_per_sample = warm_up(run.request.sampling, batch_timer(run));
}

/// Timed as the first was: alone, and with its own synchronisation.
void time_steady_step(PointRun& run) {
  run.ranks.barrier();
  run.phases.set_steady_step(time_repeats(run.domain->stream(), 1, [&] { run.stepper->run(1); }));
}

void time_steps(PointRun& run, const SamplingRule& rule) {
  run.enter("timing");
  if (run.jit) run.jit->forget_built_ins();
  DisturbanceWatch watch;
  watch.watch_gpu(device::describe_gpu().uuid);
  const Stopwatch wall;
  const std::vector<double> queued_before = queued_seconds_by_thread();
  watch.start();
  Samples samples = take_samples(rule, run.point.steps_per_sample, [&](std::int64_t steps) {
    const double seconds = run.stepper->time_batch(steps);
    watch.poll();
    return seconds;
  });
  run.disturbance = watch.result();
  count_delayed_threads(run.disturbance.processor, queued_before, wall.seconds());
  run.disturbance.gpu_processes -= run.ranks_on_gpu;
  if (run.jit) all_or_none(run.ranks, [&] { run.jit->check_no_built_ins(); });
  run.point.samples = std::move(samples.step_seconds);
  run.point.stopped_by = samples.stopped_by;
}

void take_diagnostics(PointRun& run) {
  run.enter("taking the case's diagnostics");
  std::vector<CaseDiagnostic>& kept = run.point.case_diagnostics;
  for (const auto& [name, value, units] : run.simulation->case_diagnostics()) {
    if (is_plain_word(name) && std::ranges::count(kept, name, &CaseDiagnostic::name) == 0) {
      kept.push_back({name, value, printable(units)});
      continue;
    }
    // The times are still good.
    run.point.warnings.push_back(
        {"bad-diagnostic",
         fmt::format("the diagnostic '{}' is left out; give it a name of its own, of {}",
                     printable(name), plain_word_letters)});
  }
}

Breakdown time_regions(PointRun& run) {
  run.enter("timing regions");
  Breakdown breakdown = break_down(*run.domain, *run.stepper, run.point.steps_per_sample,
                                   run.request.sampling.is_noiseless);
  // A case's steps are all alike, so a few columns show as much as many.
  constexpr std::size_t max_columns = 128;
  gather_step_evidence(run.point.evidence, run.ranks, run.domain->recorder(), max_columns,
                       [&](std::int64_t step) { return breakdown.covers(step); });
  time_exchanges_alone(run, breakdown.regions);
  time_node_links(run);
  run.point.bytes_per_cell = bytes_per_cell(*run.simulation, *run.domain, breakdown);
  return breakdown;
}

}  // namespace distbench
