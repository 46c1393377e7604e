#pragma once

#include <distbench/timing.h>

#include <functional>
#include <optional>

#include "application/driver_clock.hpp"
#include "timing/disturbance.hpp"

namespace distbench::application {

/// One rank's open regions. It keeps them nested, and a profiler's ranges too, whatever it is told.
class RankTimer {
 public:
  static constexpr std::size_t max_depth = 64;
  static constexpr std::size_t max_name_bytes = DISTBENCH_MOST_NAME_BYTES;

  RankTimer() {
    open_.reserve(2 * max_depth);
    recorder_.time_on_host();
    measure_own_delays(recorder_);
  }

  void begin(std::string_view name);
  void end(std::string_view name);
  void use_stream(void* stream);
  /// Ends whatever is open, and brings the recorder up to date.
  void finish();

  /// Only the first of each code is kept.
  void warn(const char* code, const std::function<std::string()>& message);

  [[nodiscard]] Recorder& recorder() { return recorder_; }
  [[nodiscard]] const Recorder& recorder() const { return recorder_; }
  [[nodiscard]] const std::vector<Warning>& warnings() const { return warnings_; }
  /// Why the times cannot be used, or "".
  [[nodiscard]] std::string failure() const;
  [[nodiscard]] const GpuDescription& gpu() const { return gpu_; }
  /// Known after finish().
  [[nodiscard]] const RankDisturbance& disturbance() const { return disturbance_; }

 private:
  /// A step's depth counts from itself, so that regions left open outside cannot crowd it out.
  bool is_too_deep_for(const RegionNode& region);
  void before_step();
  void end_innermost();
  /// Ends regions that the program left open, until `depth` remain.
  void end_forgotten(std::size_t depth, std::string_view cause);

  Recorder recorder_;
  std::vector<RegionNode*> open_;
  std::optional<DriverClock> stream_;
  GpuDescription gpu_;
  std::int64_t begun_steps_ = 0;
  DisturbanceWatch watch_;
  RankDisturbance disturbance_;
  std::vector<Warning> warnings_;
  bool overflowed_ = false;
};

}  // namespace distbench::application
