#pragma once

#include <functional>
#include <memory>

#include "distbench/sweep/breakdown.hpp"
#include "distbench/sweep/planned_point.hpp"
#include "distbench/sweep/request.hpp"
#include "distbench/sweep/startup/jit_modules.hpp"
#include "distbench/sweep/stepper.hpp"
#include "distbench/sweep/watchdog.hpp"

namespace distbench {

/// Takes one point through its stages, on all of its ranks.
class PointRun {
 public:
  /// Is told of each stage, and again at each Checkpoint, as which it may throw.
  using Reporter = std::function<void(const char* stage)>;

  PointRun(const PlannedPoint& planned, Communicator ranks, Point& point, Watchdog& watchdog,
           LaunchStartup& launch, Reporter report);

  /// Fills in the point, wholly on the root. If it throws anything but AgreedError, other ranks
  /// may be waiting for this one.
  void measure();

 private:
  void set_up();
  void compile();
  void take_first_step();
  void time_steady_step();
  [[nodiscard]] bool verify();
  [[nodiscard]] std::string checksum_of_verification_steps();
  [[nodiscard]] bool kernels_visited_every_cell();
  void choose_flux_tile();
  void warm_up_steps();
  void inject_slowdown(const Slowdown& slowdown);
  void time_steps(const SamplingRule& rule);
  [[nodiscard]] bool is_still_finite();
  [[nodiscard]] Breakdown time_regions();
  void write_snapshots(Breakdown& breakdown);
  void store(const Breakdown& breakdown);
  [[nodiscard]] bool benchmark();
  [[nodiscard]] bool profile();
  [[nodiscard]] double measure_copy();
  void measure_ceilings(double copy_before);
  bool mark_wrong(std::string reason);
  [[nodiscard]] TimeBatch batch_timer();
  void enter(const char* stage);
  [[nodiscard]] Checkpoint checkpoint();

  const Request& request_;
  const PlannedPoint& planned_;
  Communicator ranks_;
  Point& point_;
  Watchdog& watchdog_;
  DriverCaches& driver_caches_;
  Phases phases_;
  Reporter report_;
  const char* stage_ = "";
  bool has_flux_tiles_ = false;
  std::unique_ptr<Transport> transport_;
  std::unique_ptr<JitModules> jit_;
  std::unique_ptr<Domain> domain_;
  std::optional<Watchdog::Watch> watch_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<Stepper> stepper_;
};

}  // namespace distbench
