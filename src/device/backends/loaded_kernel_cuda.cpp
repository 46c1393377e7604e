#include <fmt/format.h>

#include "device/backends/gpu_api.hpp"
#include "device/loaded_kernel.hpp"

namespace distbench::device {

LoadedKernel::LoadedKernel(const std::string& code, const std::string& symbol)
    : code_(std::make_shared<const std::string>(code)) {
  cudaLibrary_t library = nullptr;
  DISTBENCH_GPU_CALL(LibraryLoadData, &library, code_->data(), nullptr, nullptr, 0, nullptr,
                     nullptr, 0);
  library_.reset(library, [](cudaLibrary_t owned) {
    // A point that failed may still have launches in flight.
    static_cast<void>(cudaDeviceSynchronize());
    static_cast<void>(cudaLibraryUnload(owned));
  });
  cudaKernel_t kernel = nullptr;
  DISTBENCH_GPU_CALL(LibraryGetKernel, &kernel, library, symbol.c_str());
  function_ = kernel;
  // Or the load would wait for the first launch.
  cudaFuncAttributes attributes{};
  DISTBENCH_GPU_CALL(FuncGetAttributes, &attributes, function_);
}

std::string gpu_architecture() {
  int major = 0;
  int minor = 0;
  const int device = gpu::current_device();
  DISTBENCH_GPU_CALL(DeviceGetAttribute, &major, cudaDevAttrComputeCapabilityMajor, device);
  DISTBENCH_GPU_CALL(DeviceGetAttribute, &minor, cudaDevAttrComputeCapabilityMinor, device);
  return fmt::format("sm_{}{}", major, minor);
}

}  // namespace distbench::device
