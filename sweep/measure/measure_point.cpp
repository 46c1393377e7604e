
#include <fmt/format.h>

#include "device/runtime.hpp"
#include "results/statistics.hpp"
#include "sweep/measure/ceilings.hpp"
#include "sweep/measure/point_run.hpp"
#include "sweep/measure/snapshot_stage.hpp"
#include "sweep/plan/footprint.hpp"
#include "timing/rank_timings.hpp"

namespace distbench {
namespace {

/// Keeps a profiler's capture range open for its own lifetime, by each means that one may wait for.
class Capture {
 public:
  /// Collective, since a profiler takes a while to start.
  explicit Capture(Domain& domain) {
    domain.stream().synchronize();
    device::set_profiler_running(true);
    begin_capture_range();
    domain.ranks().barrier();
  }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() {
    end_capture_range();
    device::set_profiler_running(false);
  }
};

void write_snapshots(PointRun& run, Breakdown& breakdown) {
  time_snapshots(run.request.snapshots, *run.domain, *run.simulation, run.point, breakdown.regions,
                 [&] { run.enter(writing_stage); });
}

void store(const PointRun& run, const Breakdown& breakdown, Point& point) {
  point.instrumentation_ratio = breakdown.step_seconds / median(point.samples);
  Totals regions = breakdown.regions;
  accumulate(regions, run.phases.regions());
  point.regions = gather_timings(run.ranks, regions);
  point.kernels = gather_timings(run.ranks, breakdown.kernels);
  RankDisturbance disturbance = run.disturbance;
  disturbance.delays = breakdown.delays;
  gather_disturbance(point, run.ranks, disturbance, false);
}

/// A snapshot is the likeliest thing to end a launch, by a quota, a time limit or a hung server.
void save_the_times(PointRun& run, const Breakdown& breakdown, double copy_bytes_per_second) {
  if (run.request.snapshots.count == 0) return;
  run.watchdog.enter(writing_stage);
  Point point = run.point;
  store(run, breakdown, point);
  point.rank_copy_bytes_per_second = run.ranks.gather(copy_bytes_per_second);
  point.status = Status::ok;
  point.warnings.push_back(
      {warning_code::provisional,
       "this record was saved before its snapshots, and never completed, so it has no I/O "
       "time and no FMA ceiling; --resume measures a point that has no other"});
  if (run.save_provisional) run.save_provisional(point);
}

/// The warm-up lasts a fixed time, so a faster point would otherwise time a later flow.
void rewind_the_flow(PointRun& run) {
  if (!run.simulation->work_follows_the_flow()) return;
  run.simulation->start();
  run.simulation->fix_work();
}

bool benchmark(PointRun& run, double copy_before) {
  rewind_the_flow(run);
  time_steps(run, run.request.sampling);
  if (!is_still_finite(run)) return false;
  take_diagnostics(run);
  const std::optional<std::string> reason = why_unsettled(run.point.samples);
  if (reason && !run.request.sampling.is_noiseless) {
    run.point.warnings.push_back(
        {"unsettled",
         fmt::format("{}; raise {}, or find a quieter machine", *reason,
                     run.point.stopped_by == "max-time" ? "--max-time" : "--samples")});
  }
  rewind_the_flow(run);
  Breakdown breakdown = time_regions(run);
  save_the_times(run, breakdown, copy_before);
  write_snapshots(run, breakdown);
  store(run, breakdown, run.point);
  return true;
}

/// The breakdown comes first, so that the capture holds only plain steps and the snapshots.
bool profile(PointRun& run) {
  constexpr std::int64_t usual_steps = 10;
  SamplingRule rule = run.request.sampling;
  rule.samples = rule.samples.value_or(1);
  run.point.steps_per_sample = rule.steps_per_sample.value_or(usual_steps);
  rewind_the_flow(run);
  Breakdown breakdown = time_regions(run);
  rewind_the_flow(run);
  {
    const Capture capture(*run.domain);
    time_steps(run, rule);
    write_snapshots(run, breakdown);
  }
  if (!is_still_finite(run)) return false;
  take_diagnostics(run);
  store(run, breakdown, run.point);
  return true;
}

double measure_copy(PointRun& run, double field_bytes) {
  run.enter("measuring the ceilings");
  return Ceilings(run.ranks, run.request.sampling, run.checkpoint())
      .copy_bytes_per_second(field_bytes);
}

void measure_ceilings(PointRun& run, double field_bytes, double copy_before) {
  // The copy's arrays take the fields' place in memory.
  run.stepper.reset();
  run.simulation.reset();
  run.watch.reset();
  run.domain.reset();
  const double copy_after = measure_copy(run, field_bytes);
  run.point.rank_copy_bytes_per_second = run.ranks.gather((copy_before + copy_after) / 2);
  const double total_before = sum(run.ranks.gather(copy_before));
  if (const auto warning = ceiling_warning(total_before, sum(run.ranks.gather(copy_after)))) {
    run.point.warnings.push_back(*warning);
  }
  run.point.rank_fma_operations_per_second =
      run.ranks.gather(Ceilings(run.ranks, run.request.sampling, run.checkpoint())
                           .fma_operations_per_second(run.planned.precision));
}

}  // namespace

void measure_point(PointRun& run) {
  const double field_bytes = footprint_of(run.planned).field_bytes;
  const double copy_before = measure_copy(run, field_bytes);
  set_up(run);
  take_first_step(run);
  if (!verify(run)) return;
  choose_flux_tile(run);
  fit_overlap(run);
  warm_up_steps(run);
  time_steady_step(run);
  if (!(run.request.profile ? profile(run) : benchmark(run, copy_before))) return;
  measure_ceilings(run, field_bytes, copy_before);
  run.point.status = Status::ok;
}

}  // namespace distbench
