#include "distbench/sweep/point_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "distbench/decomposition/field_checks.hpp"
#include "distbench/parallel/agreement.hpp"
#include "distbench/results/statistics.hpp"
#include "distbench/sweep/capture.hpp"
#include "distbench/sweep/ceilings.hpp"
#include "distbench/sweep/exchange_alone.hpp"
#include "distbench/sweep/flux_tile_trial.hpp"
#include "distbench/sweep/footprint.hpp"
#include "distbench/sweep/needs_check.hpp"
#include "distbench/sweep/snapshot_stage.hpp"
#include "distbench/timing/rank_timings.hpp"
#include "distbench/timing/stopwatch.hpp"

namespace distbench {

PointRun::PointRun(const PlannedPoint& planned, Communicator ranks, Point& point,
                   Watchdog& watchdog, LaunchStartup& launch, Reporter report)
    : request_(*planned.request),
      planned_(planned),
      ranks_(std::move(ranks)),
      point_(point),
      watchdog_(watchdog),
      driver_caches_(launch.driver_caches),
      phases_(launch.phases),
      report_(std::move(report)) {}

void PointRun::enter(const char* stage) {
  stage_ = stage;
  watchdog_.enter(stage);
  report_(stage);
}

Checkpoint PointRun::checkpoint() {
  return [this] { enter(stage_); };
}

void PointRun::measure() {
  const double copy_before = measure_copy();
  set_up();
  if (request_.jit) compile();
  take_first_step();
  has_flux_tiles_ = ranks_.sum(domain_->stream().counts().flux_tile_launches) > 0;
  if (!verify()) return;
  if (has_flux_tiles_) choose_flux_tile();
  warm_up_steps();
  time_steady_step();
  if (!(request_.profile ? profile() : benchmark())) return;
  measure_ceilings(copy_before);
  point_.status = Status::ok;
}

void PointRun::set_up() {
  enter("allocating");
  phases_.time(phase::transport,
               [&] { transport_ = planned_.transport->create(ranks_, planned_.chunk_bytes); });
  phases_.time_together(phase::allocation, ranks_, [&] {
    domain_ = std::make_unique<Domain>(ranks_, planned_.partition(), *transport_,
                                       DomainOptions{planned_.key.overlap, planned_.self_messages});
    watch_.emplace(watchdog_, domain_->recorder());
    simulation_ = planned_.chosen_case->create(*domain_, planned_.precision, planned_.key.options);
    check_needs(planned_.needs, *domain_, *simulation_);
    stepper_ = std::make_unique<Stepper>(*domain_, *simulation_, checkpoint());
    domain_->stream().synchronize();
  });
  point_.simulated_seconds_per_step = simulation_->simulated_seconds_per_step();
  point_.bytes_per_cell = simulation_->bytes_per_cell();
  point_.rank_cells = ranks_.gather<std::int64_t>(simulation_->active_cells(domain_->cells()));
}

void PointRun::compile() {
  enter("compiling");
  jit_ = std::make_unique<JitModules>(planned_, *domain_, *simulation_, phases_);
  point_.modules = jit_->modules();
  point_.compiler_threads = jit_->threads();
  if (jit_->cache_trouble().empty()) return;
  point_.warnings.push_back(
      {"cache-unwritable", fmt::format("modules cannot be cached: {}; choose another --cache-dir",
                                       jit_->cache_trouble())});
}

/// Before verification, which would load the kernels and open the connections.
void PointRun::take_first_step() {
  enter("taking the first step");
  phases_.time(phase::initial_state, [&] {
    simulation_->start();
    domain_->stream().synchronize();
  });
  simulation_->fix_work();
  phases_.wait_for(ranks_);
  phases_.time(phase::first_step, [&] {
    stepper_->run(1);
    domain_->stream().synchronize();
  });
  if (request_.startup != CacheState::warm) return;

  const bool missed =
      driver_caches_.grew() || std::ranges::any_of(point_.modules, &ModuleRecord::was_compiled);
  if (ranks_.max(missed ? 1 : 0) == 0) return;
  point_.warnings.push_back(
      {warning_code::not_warm,
       "it had to fill a cache, so this start was not a warm one; launch it again"});
}

/// Timed as the first was: alone, and with its own synchronisation.
void PointRun::time_steady_step() {
  ranks_.barrier();
  const Stopwatch stopwatch;
  stepper_->run(1);
  domain_->stream().synchronize();
  phases_.set_steady_step(stopwatch.seconds());
}

bool PointRun::mark_wrong(std::string reason) {
  point_.status = Status::wrong;
  point_.reason = std::move(reason);
  return false;
}

std::string PointRun::checksum_of_verification_steps() {
  simulation_->start();
  domain_->poison_halos(true);
  stepper_->run(verification_steps);
  domain_->poison_halos(false);
  return fmt::format("{:016x}", checksum(*domain_, simulation_->state()));
}

/// The checks count what is wrong, and so would pass if their own kernels never ran.
bool PointRun::kernels_visited_every_cell() {
  const device::LaunchCounts& counts = domain_->stream().counts();
  const std::uint64_t due = ranks_.sum(counts.cells_to_reduce);
  const std::uint64_t visited = ranks_.sum(counts.cells_reduced);
  if (point_.samples.empty()) point_.checked_cells = visited;
  if (visited == due) return true;
  return mark_wrong(fmt::format(
      "the checks visited {} of their {} cells, so kernels are not running as they are launched",
      visited, due));
}

bool PointRun::verify() {
  enter("verifying");
  for (HaloExchange& exchange : domain_->exchanges()) {
    if (const std::uint64_t misplaced = count_misplaced_cells(*domain_, exchange); misplaced > 0) {
      return mark_wrong(
          fmt::format("the halo exchange left the wrong value in {} cells", misplaced));
    }
  }

  std::optional<std::string> apron_checksum;
  if (has_flux_tiles_) {
    domain_->set_flux_tile(device::FluxTile::apron);
    apron_checksum = checksum_of_verification_steps();
    domain_->set_flux_tile(device::FluxTile::edges);
  }
  point_.checksum = checksum_of_verification_steps();
  if (count_not_finite(*domain_, simulation_->state()) > 0) {
    return mark_wrong(
        fmt::format("the state is not finite after {} steps: it blew up, or read a halo that no "
                    "exchange filled",
                    verification_steps));
  }
  if (apron_checksum.value_or(point_.checksum) != point_.checksum) {
    return mark_wrong(fmt::format("the checksum is {} with the edges flux tile, but {} with apron",
                                  point_.checksum, *apron_checksum));
  }
  const Accuracy accuracy = simulation_->accuracy();
  if (!kernels_visited_every_cell()) return false;
  simulation_->fix_work();
  point_.error = accuracy.error;
  point_.tolerance = accuracy.tolerance;
  // Agreed, in case the simulation's verdict is its own rank's alone.
  if (ranks_.min(accuracy.error <= accuracy.tolerance ? 1 : 0) == 1) return true;
  return mark_wrong(fmt::format("{} is {:.2e}, and at most {:.2e} is allowed", accuracy.what,
                                accuracy.error, accuracy.tolerance));
}

TimeBatch PointRun::batch_timer() {
  return [this](std::int64_t steps) { return stepper_->time_batch(steps); };
}

void PointRun::inject_slowdown(const Slowdown& slowdown) {
  const std::int64_t steps = warm_up(request_.sampling, batch_timer());
  Breakdown breakdown = break_down(*domain_, *stepper_, steps);
  if (ranks_.rank() == slowdown.rank) {
    stepper_->set_delay(breakdown.regions[region_name::compute].seconds * slowdown.percent / 100);
  }
  point_.warnings.push_back(
      {"injected-slowdown", fmt::format("rank {}'s compute was slowed by {:g}% on purpose",
                                        slowdown.rank, slowdown.percent)});
}

void PointRun::choose_flux_tile() {
  enter("trying the flux tiles");
  const FluxTileTrial trial = try_flux_tiles([this](device::FluxTile tile, std::int64_t steps) {
    domain_->set_flux_tile(tile);
    return stepper_->time_batch(steps);
  });
  domain_->set_flux_tile(trial.faster());
  point_.flux_tile = name_of(trial.faster());
  point_.edges_tile_seconds = trial.edges_seconds;
  point_.apron_tile_seconds = trial.apron_seconds;
}

void PointRun::warm_up_steps() {
  enter("warming up");
  if (request_.slowdown && request_.slowdown->rank < ranks_.size()) {
    inject_slowdown(*request_.slowdown);
  }
  point_.steps_per_sample = warm_up(request_.sampling, batch_timer());
}

void PointRun::time_steps(const SamplingRule& rule) {
  enter("timing");
  if (jit_) jit_->forget_built_ins();
  Samples samples = take_samples(rule, point_.steps_per_sample, batch_timer());
  if (jit_) all_or_none(ranks_, [&] { jit_->check_no_built_ins(); });
  point_.samples = std::move(samples.step_seconds);
  point_.stopped_by = samples.stopped_by;
}

bool PointRun::is_still_finite() {
  const bool is_finite = count_not_finite(*domain_, simulation_->state()) == 0 ||
                         mark_wrong("the state did not stay finite while it was timed");
  if (is_finite && kernels_visited_every_cell()) return true;
  point_.samples.clear();
  return false;
}

Breakdown PointRun::time_regions() {
  enter("timing regions");
  Breakdown breakdown = break_down(*domain_, *stepper_, point_.steps_per_sample);
  const ExchangeAlone alone = time_exchanges_alone(*domain_, *stepper_);
  point_.rank_exchange_alone_seconds = ranks_.gather(alone.seconds);
  point_.rank_sent_bytes = ranks_.gather(alone.sent_bytes);
  return breakdown;
}

void PointRun::write_snapshots(Breakdown& breakdown) {
  time_snapshots(request_.snapshots, *domain_, *simulation_, point_, breakdown.regions,
                 [this] { enter(writing_stage); });
}

void PointRun::store(const Breakdown& breakdown) {
  point_.instrumentation_ratio = breakdown.step_seconds / median(point_.samples);
  Totals regions = breakdown.regions;
  accumulate(regions, phases_.regions());
  point_.regions = gather_timings(ranks_, regions);
  point_.kernels = gather_timings(ranks_, breakdown.kernels);
}

bool PointRun::benchmark() {
  time_steps(request_.sampling);
  if (!is_still_finite()) return false;
  if (const std::optional<std::string> reason = why_unsettled(point_.samples)) {
    point_.warnings.push_back(
        {"unsettled", fmt::format("{}; raise {}, or find a quieter machine", *reason,
                                  point_.stopped_by == "max-time" ? "--max-time" : "--samples")});
  }
  Breakdown breakdown = time_regions();
  write_snapshots(breakdown);
  store(breakdown);
  return true;
}

/// The breakdown comes first, so that the capture holds only plain steps and the snapshots.
bool PointRun::profile() {
  constexpr std::int64_t usual_steps = 10;
  SamplingRule rule = request_.sampling;
  rule.samples = rule.samples.value_or(1);
  point_.steps_per_sample = rule.steps_per_sample.value_or(usual_steps);
  Breakdown breakdown = time_regions();
  {
    const Capture capture(*domain_);
    time_steps(rule);
    write_snapshots(breakdown);
  }
  if (!is_still_finite()) return false;
  store(breakdown);
  return true;
}

double PointRun::measure_copy() {
  enter("measuring the ceilings");
  return Ceilings(ranks_, request_.sampling, checkpoint())
      .copy_bytes_per_second(footprint_of(planned_).field_bytes);
}

void PointRun::measure_ceilings(double copy_before) {
  // The copy's arrays take the fields' place in memory.
  stepper_.reset();
  simulation_.reset();
  watch_.reset();
  domain_.reset();
  const double copy_after = measure_copy();
  point_.rank_copy_bytes_per_second = ranks_.gather((copy_before + copy_after) / 2);
  const double total_before = sum(ranks_.gather(copy_before));
  if (const auto warning = ceiling_warning(total_before, sum(ranks_.gather(copy_after)))) {
    point_.warnings.push_back(*warning);
  }
  point_.rank_fma_operations_per_second =
      ranks_.gather(Ceilings(ranks_, request_.sampling, checkpoint())
                        .fma_operations_per_second(planned_.precision));
}

}  // namespace distbench
