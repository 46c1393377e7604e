#pragma once

#include <vector>

#include "device/runtime.hpp"
#include "device/stream.hpp"
#include "timing/recorder.hpp"

namespace distbench {

/// Times regions by the device's own events: host clocks around asynchronous work blame whichever
/// region happens to wait.
class StreamClock final : public EventClock {
 public:
  explicit StreamClock(const device::Stream& stream) : stream_(stream) {}

  /// A CPU's work never runs behind, so there the recorder reads the host's clock, which costs
  /// less.
  void time(Recorder& recorder) {
    device::is_gpu() ? recorder.time_with(this) : recorder.time_on_host();
  }

  bool mark() override {
    mark_on(stream_);
    return true;
  }
  void mark_on(const device::Stream& stream);
  /// Once all marks are read, their events are used again, and the next reads as zero.
  double read() override;

 private:
  const device::Stream& stream_;
  std::vector<device::Event> events_;
  std::size_t used_ = 0;
  std::size_t read_ = 0;
};

/// Times each launch, on whichever stream it is made, less what the recorder defers meanwhile.
class KernelTimer final : public device::LaunchObserver {
 public:
  KernelTimer(const device::Stream& stream, const Recorder& recorder)
      : clock_(stream), recorder_(recorder) {}

  void before_launch(const device::Stream& stream, const device::LaunchWork& work) override;
  void after_launch(const device::Stream& stream) override;

  /// Of the launches since the last call.
  struct Launches {
    Totals by_label;
    /// The bytes of those that are not overhead.
    double required_bytes = 0;
  };
  Launches take();

 private:
  struct Launch {
    device::LaunchWork work;
    double deferred_seconds = 0;
  };

  StreamClock clock_;
  const Recorder& recorder_;
  /// Each lies between two marks.
  std::vector<Launch> launches_;
};

}  // namespace distbench
