#pragma once

#include <deque>
#include <vector>

#include "application/gpu_driver.hpp"
#include "timing/recorder.hpp"

namespace distbench::application {

/// The times at which a program's own stream reaches its marks.
class DriverClock final : public EventClock {
 public:
  /// Waits for the stream. The first mark is timed from then.
  explicit DriverClock(void* stream);

  bool mark() override;
  double read() override;
  [[nodiscard]] GpuDescription gpu() const { return driver_.describe(); }

 private:
  void* stream_;
  GpuDriver driver_;
  GpuDriver::Event last_read_ = driver_.make_event();
  std::deque<GpuDriver::Event> unread_;
  std::vector<GpuDriver::Event> spare_;
};

}  // namespace distbench::application
