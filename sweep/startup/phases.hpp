#pragma once

#include <functional>

#include "parallel/communicator.hpp"
#include "results/startup.hpp"
#include "sweep/startup/caches.hpp"

namespace distbench {

/// One rank's times on the way to its first step. A point's begin as a copy of its launch's.
class Phases {
 public:
  /// Adds `work` to the phase and to the total. Kernels that it loads count as module_load instead.
  void time(const char* phase, const std::function<void()>& work);
  /// The same under all_or_none(). The wait for a slower rank counts in the total alone.
  void time_together(const char* phase, const Communicator& ranks,
                     const std::function<void()>& work);
  /// Collective. A barrier, whose time counts in the total alone.
  void wait_for(const Communicator& ranks);
  /// For time that was measured elsewhere.
  void add(const char* phase, double seconds);
  void set_steady_step(double seconds) { total_of(phase::steady_step).seconds = seconds; }

  /// By their full names.
  [[nodiscard]] const Totals& regions() const { return regions_; }

 private:
  Total& total_of(const char* phase);

  Totals regions_;
};

/// What a launch has been through before its first point.
struct LaunchStartup {
  Phases phases;
  DriverCaches driver_caches;
};

/// Since Linux made this process, to within half a tick of 10 ms. Nothing, if it does not say.
std::optional<double> process_age_seconds();

/// The ticks from boot to a process's start, from the text of its /proc/PID/stat.
std::optional<std::int64_t> start_ticks_in(const std::string& stat);

}  // namespace distbench
