#pragma once

#include "host/gpu_monitor.hpp"
#include "host/processor_times.hpp"
#include "parallel/communicator.hpp"
#include "timing/recorder.hpp"

namespace distbench {

/// What was taken from one rank.
struct RankDisturbance {
  /// Over the timed steps.
  ProcessorShares processor;
  double gpu_clock_share = 0;
  int gpu_processes = 0;
  /// Per step, over the steps whose regions were timed. Absent if a GPU's clock timed them.
  std::optional<Delays> delays;
};

/// Watches what is taken from the calling thread and its GPU. Nothing is, in a simulation.
class DisturbanceWatch {
 public:
  /// Slow, so it belongs before the steps.
  void watch_gpu(const std::string& uuid) { gpu_ = GpuMonitor::open(uuid); }

  void start();
  /// Between steps. It reads the GPU, no more than twice a second.
  void poll();
  /// Since start(). A queue of GPU work can outlast the host's part, so shares are of
  /// `min_seconds` if that is longer.
  [[nodiscard]] RankDisturbance result(double min_seconds = 0) const;

 private:
  std::unique_ptr<GpuMonitor> gpu_;
  std::optional<ProcessorTimes> started_;
  double next_poll_ = 0;
  double polls_ = 0;
  GpuReading gpu_totals_;
};

/// Has the recorder measure the calling thread's delays, where Linux keeps them.
void measure_own_delays(Recorder& recorder);

/// Collective. Adds the ranks' disturbances, and any warning, to the root's point, which has its
/// regions and its waiting. `delays_are_timed` says that the regions are of the very steps that
/// were sampled. A delay that held no one up is left out of the shares.
void gather_disturbance(Point& point, const Communicator& ranks, const RankDisturbance& own,
                        bool delays_are_timed);

/// The same, as arithmetic on the root.
Disturbance disturbance_of(const Point& point, std::span<const RankDisturbance> ranks,
                           bool delays_are_timed);
std::optional<Warning> disturbance_warning(const Disturbance& disturbance);

}  // namespace distbench
