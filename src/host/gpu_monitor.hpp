#pragma once

#include <memory>
#include <string>

namespace distbench {

struct GpuReading {
  /// How far its clock is below the maximum, while power or heat holds it down.
  double throttled_share = 0;
  /// Those with a context on it, the caller among them.
  int processes = 0;
};

/// An NVIDIA GPU, as NVML sees it. That library comes with the driver, so it is loaded at run time.
class GpuMonitor {
 public:
  /// Null if there is no NVML, or it does not know the GPU.
  static std::unique_ptr<GpuMonitor> open(const std::string& uuid);

  /// What NVML refuses to say is zero.
  [[nodiscard]] GpuReading read() const;

 private:
  std::shared_ptr<void> library_;
  void* device_ = nullptr;
};

}  // namespace distbench
