#pragma once

#include "sweep/measure/stepper.hpp"
#include "sweep/plan/planned_point.hpp"
#include "sweep/startup/jit_modules.hpp"
#include "sweep/watchdog/watchdog.hpp"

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

  const Request& request = *planned.request;
  Phases phases = launch.phases;
  const char* stage = "";
  bool has_flux_tiles = false;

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

}  // namespace distbench
