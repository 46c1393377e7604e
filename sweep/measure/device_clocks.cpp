#include "sweep/measure/device_clocks.hpp"

namespace distbench {

void StreamClock::mark_on(const device::Stream& stream) {
  if (used_ == events_.size()) events_.emplace_back(device::Event::Use::timing);
  events_[used_++].record(stream);
}

double StreamClock::read() {
  const double seconds = read_ == 0 ? 0 : events_[read_].seconds_since(events_[read_ - 1]);
  if (++read_ == used_) read_ = used_ = 0;
  return seconds;
}

void KernelTimer::before_launch(const device::Stream& stream, const device::LaunchWork& work) {
  launches_.push_back({work, -recorder_.deferred_seconds()});
  clock_.mark_on(stream);
}

void KernelTimer::after_launch(const device::Stream& stream) {
  clock_.mark_on(stream);
  launches_.back().deferred_seconds += recorder_.deferred_seconds();
}

KernelTimer::Launches KernelTimer::take() {
  Launches taken;
  for (const auto& [work, deferred_seconds] : launches_) {
    const auto cells = static_cast<double>(work.cells);
    Total& total = taken.by_label[work.label];
    total.work += {cells, cells * work.cost.bytes, cells * work.cost.operations};
    total.calls += work.launches;
    // The first mark ends the gap since the launch before.
    clock_.read();
    total.seconds += clock_.read() - deferred_seconds;
    if (!work.is_overhead) taken.required_bytes += cells * work.cost.bytes;
  }
  launches_.clear();
  return taken;
}

}  // namespace distbench
