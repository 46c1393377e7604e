#include "application/driver_clock.hpp"

#include <stdexcept>
#include <utility>

namespace distbench::application {

DriverClock::DriverClock(void* stream) : stream_(stream) {
  if (driver_.may_be_capturing(stream)) throw std::runtime_error("the stream is being captured");
  driver_.record(last_read_, stream);
  static_cast<void>(driver_.seconds_between(last_read_, last_read_));
}

bool DriverClock::mark() {
  if (driver_.may_be_capturing(stream_)) return false;
  if (spare_.empty()) spare_.push_back(driver_.make_event());
  driver_.record(unread_.emplace_back(std::move(spare_.back())), stream_);
  spare_.pop_back();
  return true;
}

double DriverClock::read() {
  const double seconds = driver_.seconds_between(last_read_, unread_.front());
  spare_.push_back(std::exchange(last_read_, std::move(unread_.front())));
  unread_.pop_front();
  return seconds;
}

}  // namespace distbench::application
