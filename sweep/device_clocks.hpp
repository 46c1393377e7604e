#pragma once

#include <vector>

#include "distbench/device/stream.hpp"
#include "distbench/timing/recorder.hpp"

namespace distbench {

/// Times regions by the device's own events: host clocks around asynchronous work blame whichever
/// region happens to wait.
class StreamClock final : public EventClock {
 public:
  explicit StreamClock(const device::Stream& stream) : stream_(stream) {}

  std::size_t mark() override { return mark_on(stream_); }
  std::size_t mark_on(const device::Stream& stream);
  double seconds_between(std::size_t from, std::size_t to) override;
  void forget_marks() override { used_ = 0; }

 private:
  const device::Stream& stream_;
  std::vector<device::Event> events_;
  std::size_t used_ = 0;
};

/// Times each launch, on whichever stream it is made.
class KernelTimer final : public device::LaunchObserver {
 public:
  explicit KernelTimer(const device::Stream& stream) : clock_(stream) {}

  void before_launch(const device::Stream& stream, const device::LaunchWork& work) override;
  void after_launch(const device::Stream& stream) override { clock_.mark_on(stream); }

  /// The time by label since the last call.
  Totals take_totals();

 private:
  StreamClock clock_;
  /// Launch n lies between marks 2n and 2n + 1.
  std::vector<device::LaunchWork> launches_;
};

}  // namespace distbench
