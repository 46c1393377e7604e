#pragma once

// One spelling for CUDA's and HIP's runtimes: DISTBENCH_GPU(Malloc) is cudaMalloc or hipMalloc.

#if defined(DISTBENCH_EMULATED)
#include "device/emulated/cuda_runtime.hpp"
#define DISTBENCH_GPU(name) cuda##name
#elif defined(DISTBENCH_GPU_CUDA)
#include <cuda_runtime.h>
#define DISTBENCH_GPU(name) cuda##name
#elif defined(__HIP__)
#include <hip/hip_runtime.h>
#define DISTBENCH_GPU(name) hip##name
#else
#include <hip/hip_runtime_api.h>
#define DISTBENCH_GPU(name) hip##name
#endif

#include "device/stream.hpp"

/// Calls a function of the runtime, and throws if it fails.
#define DISTBENCH_GPU_CALL(name, ...) \
  ::distbench::device::gpu::check(DISTBENCH_GPU(name)(__VA_ARGS__), #name)

namespace distbench::device::gpu {

using Error = DISTBENCH_GPU(Error_t);
using NativeStream = DISTBENCH_GPU(Stream_t);
using NativeEvent = DISTBENCH_GPU(Event_t);

void check(Error error, const char* what);

inline NativeStream native(const Stream& stream) {
  return static_cast<NativeStream>(stream.native());
}

#if defined(DISTBENCH_EMULATED)
inline constexpr const char* backend = "emulated";
inline constexpr const char* runtime_name = "emulated GPU runtime";

using emulated::address_of;
#else
/// What LaunchKernel takes for a __global__ function.
template <class... Arguments>
const void* address_of(void (*function)(Arguments...)) {
  return reinterpret_cast<const void*>(function);
}
#endif

#if defined(DISTBENCH_GPU_CUDA)
using Properties = cudaDeviceProp;
#if !defined(DISTBENCH_EMULATED)
inline constexpr const char* backend = "cuda";
inline constexpr const char* runtime_name = "CUDA";
#endif
inline constexpr int runtime_major = CUDART_VERSION / 1000;
inline constexpr int runtime_minor = CUDART_VERSION % 1000 / 10;

inline Error allocate_pinned(void** memory, std::size_t bytes) {
  return cudaMallocHost(memory, bytes);
}
inline Error free_pinned(void* memory) { return cudaFreeHost(memory); }
inline cudaUUID_t uuid_of(int /*device*/, const Properties& properties) { return properties.uuid; }
#else
using Properties = hipDeviceProp_t;
inline constexpr const char* backend = "hip";
inline constexpr const char* runtime_name = "HIP";
inline constexpr int runtime_major = HIP_VERSION_MAJOR;
inline constexpr int runtime_minor = HIP_VERSION_MINOR;

inline Error allocate_pinned(void** memory, std::size_t bytes) {
  return hipHostMalloc(memory, bytes, hipHostMallocDefault);
}
inline Error free_pinned(void* memory) { return hipHostFree(memory); }
inline hipUUID uuid_of(int device, const Properties& /*properties*/) {
  hipUUID uuid{};
  check(hipDeviceGetUuid(&uuid, device), "DeviceGetUuid");
  return uuid;
}
#endif

inline int current_device() {
  int device = 0;
  DISTBENCH_GPU_CALL(GetDevice, &device);
  return device;
}

}  // namespace distbench::device::gpu
