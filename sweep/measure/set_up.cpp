
#include <fmt/format.h>

#include <algorithm>

#include "sweep/measure/needs_check.hpp"
#include "sweep/measure/point_run.hpp"

namespace distbench {
namespace {

void compile(PointRun& run) {
  run.enter("compiling");
  run.jit = std::make_unique<JitModules>(run.planned, *run.domain, *run.simulation, run.phases);
  run.point.modules = run.jit->modules();
  run.point.compiler_threads = run.jit->threads();
  if (run.jit->cache_trouble().empty()) return;
  run.point.warnings.push_back(
      {"cache-unwritable", fmt::format("modules cannot be cached: {}; choose another --cache-dir",
                                       run.jit->cache_trouble())});
}

}  // namespace

void set_up(PointRun& run) {
  run.enter("allocating");
  run.phases.time(phase::transport, [&] {
    run.transport = run.planned.transport->create(run.ranks, run.planned.chunk_bytes);
  });
  run.phases.time_together(phase::allocation, run.ranks, [&] {
    run.domain = std::make_unique<Domain>(
        run.ranks, run.planned.partition(), *run.transport,
        DomainOptions{run.planned.key.overlap.value(), run.planned.self_messages});
    run.watch.emplace(run.watchdog, run.domain->recorder());
    run.simulation =
        run.planned.chosen_case->create(*run.domain, run.planned.precision, run.planned.options);
    check_needs(run.planned.needs, *run.domain, *run.simulation);
    run.stepper = std::make_unique<Stepper>(*run.domain, *run.simulation, run.checkpoint());
    run.domain->stream().synchronize();
  });
  run.point.simulated_seconds_per_step = run.simulation->simulated_seconds_per_step();
  run.point.rank_cells =
      run.ranks.gather<std::int64_t>(run.simulation->active_cells(run.domain->cells()));
  if (run.request.jit) compile(run);
}

void take_first_step(PointRun& run) {
  run.enter("taking the first step");
  run.phases.time(phase::initial_state, [&] {
    run.simulation->start();
    run.domain->stream().synchronize();
  });
  run.simulation->fix_work();
  run.phases.wait_for(run.ranks);
  run.phases.time(phase::first_step, [&] {
    run.stepper->run(1);
    run.domain->stream().synchronize();
  });
  run.has_flux_tiles = run.ranks.sum(run.domain->stream().counts().flux_tile_launches) > 0;
  if (run.request.startup != CacheState::warm) return;

  const bool missed = run.launch.driver_caches.grew() ||
                      std::ranges::any_of(run.point.modules, &ModuleRecord::was_compiled);
  if (run.ranks.max(missed ? 1 : 0) == 0) return;
  run.point.warnings.push_back(
      {warning_code::not_warm,
       "it had to fill a cache, so this start was not a warm one; launch it again"});
}

}  // namespace distbench
