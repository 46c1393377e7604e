#include "distbench/sweep/device_clocks.hpp"

namespace distbench {

std::size_t StreamClock::mark_on(const device::Stream& stream) {
  if (used_ == events_.size()) events_.emplace_back(device::Event::Use::timing);
  events_[used_].record(stream);
  return used_++;
}

double StreamClock::seconds_between(std::size_t from, std::size_t to) {
  return events_[to].seconds_since(events_[from]);
}

void KernelTimer::before_launch(const device::Stream& stream, const device::LaunchWork& work) {
  launches_.push_back(work);
  clock_.mark_on(stream);
}

Totals KernelTimer::take_totals() {
  Totals totals;
  for (std::size_t launch = 0; launch < launches_.size(); ++launch) {
    const device::LaunchWork& work = launches_[launch];
    const auto cells = static_cast<double>(work.cells);
    Total& total = totals[work.label];
    total.work += {cells, cells * work.cost.bytes, cells * work.cost.operations};
    total.calls += work.launches;
    total.seconds += clock_.seconds_between(2 * launch, 2 * launch + 1);
  }
  launches_.clear();
  clock_.forget_marks();
  return totals;
}

}  // namespace distbench
