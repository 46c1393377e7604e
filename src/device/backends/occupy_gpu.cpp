#include "device/backends/gpu_api.hpp"

namespace distbench::device {
namespace {

__global__ void spin(long long ticks) {
  const long long start = clock64();
  while (clock64() - start < ticks) {
  }
}

void queue_spin(const Stream& stream, double ticks) {
  static const void* const function = gpu::address_of(spin);
  auto whole_ticks = static_cast<long long>(ticks);
  void* arguments[] = {&whole_ticks};
  DISTBENCH_GPU_CALL(LaunchKernel, function, dim3(1), dim3(1), arguments, 0, gpu::native(stream));
}

/// Measured, because the rate that the runtime reports is only the nominal one.
double measure_ticks_per_second(const Stream& stream) {
  constexpr double ticks = 2e7;
  Event start(Event::Use::timing);
  Event end(Event::Use::timing);
  queue_spin(stream, ticks);
  start.record(stream);
  queue_spin(stream, ticks);
  end.record(stream);
  return ticks / end.seconds_since(start);
}

}  // namespace

void occupy(const Stream& stream, double seconds) {
  static const double ticks_per_second = measure_ticks_per_second(stream);
  queue_spin(stream, seconds * ticks_per_second);
}

}  // namespace distbench::device
