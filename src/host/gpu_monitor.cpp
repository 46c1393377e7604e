#include "host/gpu_monitor.hpp"

#include <dlfcn.h>

#include <optional>

namespace distbench {
namespace {

constexpr int nvml_success = 0;
constexpr int nvml_insufficient_size = 7;
constexpr int multiprocessor_clock = 1;
// The power cap, the hardware's slowdown, both thermal ones and the power brake. An idle GPU and a
// clock that its owner chose are not faults.
constexpr unsigned long long throttling_reasons = 0x4 | 0x8 | 0x20 | 0x40 | 0x80;

/// NVML's status, or nothing if this driver lacks the function.
template <class... Arguments>
std::optional<int> call_nvml(void* library, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  return function != nullptr ? std::optional(function(arguments...)) : std::nullopt;
}

}  // namespace

std::unique_ptr<GpuMonitor> GpuMonitor::open(const std::string& uuid) {
  void* library = uuid.empty() ? nullptr : dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_NODELETE);
  if (library == nullptr || call_nvml(library, "nvmlInit_v2") != nvml_success) return nullptr;
  auto monitor = std::make_unique<GpuMonitor>();
  monitor->library_.reset(library, [](void* started) { call_nvml(started, "nvmlShutdown"); });
  const auto found =
      call_nvml(library, "nvmlDeviceGetHandleByUUID", uuid.c_str(), &monitor->device_);
  return found == nvml_success ? std::move(monitor) : nullptr;
}

GpuReading GpuMonitor::read() const {
  const auto ask = [&](const char* name, auto... arguments) {
    return call_nvml(library_.get(), name, device_, arguments...);
  };
  GpuReading reading;
  unsigned long long reasons = 0;
  // Drivers before 535 have only the second name.
  if (!ask("nvmlDeviceGetCurrentClocksEventReasons", &reasons)) {
    ask("nvmlDeviceGetCurrentClocksThrottleReasons", &reasons);
  }
  unsigned clock = 0;
  unsigned max_clock = 0;
  if ((reasons & throttling_reasons) != 0 &&
      ask("nvmlDeviceGetClockInfo", multiprocessor_clock, &clock) == nvml_success &&
      ask("nvmlDeviceGetMaxClockInfo", multiprocessor_clock, &max_clock) == nvml_success &&
      clock < max_clock) {
    reading.throttled_share = 1 - static_cast<double>(clock) / max_clock;
  }
  // Given no room for the list, it says how much it needs.
  unsigned count = 0;
  void* no_list = nullptr;
  if (ask("nvmlDeviceGetComputeRunningProcesses_v3", &count, no_list) == nvml_insufficient_size) {
    reading.processes = static_cast<int>(count);
  }
  return reading;
}

}  // namespace distbench
