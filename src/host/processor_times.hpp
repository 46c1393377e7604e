#pragma once

#include <filesystem>
#include <optional>

// What Linux says of the time that the calling thread wanted a processor, and did not have one.

namespace distbench {

/// The thread's total time on a run queue. A reading takes a microsecond or two.
class RunQueueDelay {
 public:
  explicit RunQueueDelay(const std::filesystem::path& root = "/");
  RunQueueDelay(const RunQueueDelay&) = delete;
  RunQueueDelay& operator=(const RunQueueDelay&) = delete;
  ~RunQueueDelay();

  /// Nothing, if this kernel does not keep it.
  [[nodiscard]] std::optional<double> seconds() const;

 private:
  int file_;
};

/// Running totals. Whatever Linux does not say is zero.
struct ProcessorTimes {
  double wall_seconds = 0;
  double running_seconds = 0;
  std::optional<double> queued_seconds;
  /// Of its control group, or of whichever above it has the most.
  double throttled_seconds = 0;
  /// Over the CPUs that it may run on: the ticks that the hypervisor took, and all that were not
  /// idle.
  double stolen_ticks = 0;
  double wanted_ticks = 0;
};

/// `root` holds proc and sys. It reads several files, so it belongs outside whatever is timed.
ProcessorTimes read_processor_times(const std::filesystem::path& root = "/");

/// Shares of the time between two readings.
struct ProcessorShares {
  double running = 0;
  std::optional<double> queued;
  double stolen = 0;
  double throttled = 0;
};

ProcessorShares shares_between(const ProcessorTimes& before, const ProcessorTimes& after);

}  // namespace distbench
