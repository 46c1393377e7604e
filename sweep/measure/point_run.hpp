#pragma once

#include "sweep/measure/breakdown.hpp"
#include "sweep/plan/planned_point.hpp"
#include "sweep/startup/jit_modules.hpp"
#include "sweep/watchdog/watchdog.hpp"
#include "timing/disturbance.hpp"

namespace distbench {

/// What a point's stages share. Each stage is a collective function that fills in part of the
/// point, wholly on the root. If one throws anything but AgreedError, other ranks may be waiting.
struct PointRun {
  const PlannedPoint& planned;
  Communicator ranks;
  Point& point;
  Watchdog& watchdog;
  LaunchStartup& launch;
  /// Is told of each stage, and again at each Checkpoint, as which it may throw.
  std::function<void(const char* stage)> report;

  /// Of the whole launch, since idle ranks have their contexts there too.
  int ranks_on_gpu = 1;
  /// Is given what is known of the point before its snapshots, on every rank. It may be empty.
  std::function<void(const Point&)> save_provisional;

  const Request& request = *planned.request;
  Phases phases = launch.phases;
  const char* stage = "";
  bool has_flux_tiles = false;
  RankDisturbance disturbance;

  std::unique_ptr<Transport> transport;
  std::unique_ptr<JitModules> jit;
  std::unique_ptr<Domain> domain;
  std::optional<Watchdog::Watch> watch;
  std::unique_ptr<Simulation> simulation;
  std::unique_ptr<Stepper> stepper;

  void enter(const char* next_stage) {
    stage = next_stage;
    watchdog.enter(stage);
    report(stage);
  }
  [[nodiscard]] Checkpoint checkpoint() {
    return [this] { enter(stage); };
  }
};

// The stages, in their order.

/// Allocates the simulation, and with --jit compiles its kernels.
void set_up(PointRun& run);
/// It comes before verification, which would load the kernels and open the connections.
void take_first_step(PointRun& run);
/// If it returns false, it has marked the point as wrong, with the reason.
[[nodiscard]] bool verify(PointRun& run);
/// The same, after the timed steps.
[[nodiscard]] bool is_still_finite(PointRun& run);
void choose_flux_tile(PointRun& run);
/// On a CPU, fits the rows that each exchange splits to the time of its messages. It comes after
/// verification, since the boxes change a sum's round-off.
void fit_overlap(PointRun& run);
/// Chooses the steps per sample.
void warm_up_steps(PointRun& run);
void time_steady_step(PointRun& run);
/// Takes the samples.
void time_steps(PointRun& run, const SamplingRule& rule);
/// Keeps what the case says of its flow.
void take_diagnostics(PointRun& run);
/// Times the regions and the kernels, and then takes the next two stages.
Breakdown time_regions(PointRun& run);
/// A step's exchanges and reductions with no compute beside them. It leaves the state as a few
/// steps would.
void time_exchanges_alone(PointRun& run, const Totals& regions);
/// Each node's link to the next, so that a slow one can be named.
void time_node_links(PointRun& run);

/// Takes the point through every stage.
void measure_point(PointRun& run);

}  // namespace distbench
