
#include <fmt/format.h>

#include "parallel/agreement.hpp"
#include "results/statistics.hpp"
#include "sweep/measure/flux_tile_trial.hpp"
#include "sweep/measure/point_run.hpp"

namespace distbench {
namespace {

TimeBatch batch_timer(PointRun& run) {
  return [&](std::int64_t steps) { return run.stepper->time_batch(steps); };
}

void inject_slowdown(PointRun& run, const Slowdown& slowdown) {
  const std::int64_t steps = warm_up(run.request.sampling, batch_timer(run));
  Breakdown breakdown = break_down(*run.domain, *run.stepper, steps);
  if (run.ranks.rank() == slowdown.rank) {
    run.stepper->set_delay(breakdown.regions[region_name::compute].seconds * slowdown.percent /
                           100);
  }
  run.point.warnings.push_back(
      {"injected-slowdown", fmt::format("rank {}'s compute was slowed by {:g}% on purpose",
                                        slowdown.rank, slowdown.percent)});
}

double seconds_per_run(const Domain& domain, HaloExchange& exchange) {
  const auto batch = [&](std::int64_t runs) {
    domain.stream().synchronize();
    domain.ranks().barrier();
    return time_repeats(domain.stream(), runs, [&] { exchange.run(); });
  };
  constexpr double batch_seconds = 0.005;
  const std::int64_t runs = repeats_lasting(batch_seconds, domain.ranks().max(batch(1)), 1000);
  return median(time_batches(runs, batch, 7));
}

/// A step's exchanges with no compute beside them. It leaves the state as a few steps would.
void time_exchanges_alone(PointRun& run) {
  Domain& domain = *run.domain;
  // A case's time levels take turns, each with an exchange of its own. Two steps even that out.
  constexpr int steps = 2;
  std::vector<std::int64_t> runs_before;
  for (const HaloExchange& exchange : domain.exchanges()) runs_before.push_back(exchange.runs());
  run.stepper->run(steps);

  double seconds = 0;
  double sent_bytes = 0;
  auto before = runs_before.begin();
  for (HaloExchange& exchange : domain.exchanges()) {
    const double runs_per_step = static_cast<double>(exchange.runs() - *before++) / steps;
    if (runs_per_step == 0) continue;
    seconds += runs_per_step * seconds_per_run(domain, exchange);
    sent_bytes += runs_per_step * static_cast<double>(exchange.sent_bytes());
  }
  run.point.rank_exchange_alone_seconds = run.ranks.gather(seconds);
  run.point.rank_sent_bytes = run.ranks.gather(sent_bytes);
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
  Samples samples = take_samples(rule, run.point.steps_per_sample, batch_timer(run));
  if (run.jit) all_or_none(run.ranks, [&] { run.jit->check_no_built_ins(); });
  run.point.samples = std::move(samples.step_seconds);
  run.point.stopped_by = samples.stopped_by;
}

Breakdown time_regions(PointRun& run) {
  run.enter("timing regions");
  Breakdown breakdown = break_down(*run.domain, *run.stepper, run.point.steps_per_sample);
  time_exchanges_alone(run);
  run.point.bytes_per_cell = bytes_per_cell(*run.simulation, *run.domain, breakdown);
  return breakdown;
}

}  // namespace distbench
