#include "host/platform.hpp"

#include <chrono>
#include <thread>

namespace distbench {
namespace {

const Platform* handed_in = nullptr;

}  // namespace

double Platform::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Platform::sleep(double duration) const {
  std::this_thread::sleep_for(std::chrono::duration<double>(duration));
}

void Platform::spin(double duration) const {
  const double end = seconds() + duration;
  while (seconds() < end) {
  }
}

const Platform& platform() {
  // Never destroyed, since a program may time its own exit.
  static const Platform* const real = new Platform;
  return handed_in != nullptr ? *handed_in : *real;
}

void use_platform(const Platform& replacement) { handed_in = &replacement; }

}  // namespace distbench
