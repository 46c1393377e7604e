// A CUDA runtime for a machine with no GPU, given in LD_PRELOAD. Its memory is the host's and its
// kernels do nothing, so a run shows what is compiled, loaded and launched, and no result or speed.
// It says that a reduction visited its cells, or every point would be wrong; $FAKE_IDLE stops
// even that. At exit it writes that to $FAKE_LOG.PID, with the settings of the driver's cache
// at first use.

#include <cuda_runtime_api.h>
#include <elf.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <set>
#include <string>

#include "device/patterns/reduce_kernels.hpp"

namespace {

using FakeClock = std::chrono::steady_clock;

std::string variable_or_unset(const char* name) {
  const char* value = secure_getenv(name);
  return value != nullptr ? value : "unset";
}

struct FakeDevice {
  FakeDevice() = default;
  FakeDevice(const FakeDevice&) = delete;
  FakeDevice& operator=(const FakeDevice&) = delete;
  ~FakeDevice() {
    const char* log = secure_getenv("FAKE_LOG");
    if (log == nullptr) return;
    std::ofstream(log + ("." + std::to_string(getpid())))
        << R"({"cache_disable": ")" << cache_disable << R"(", "cache_path": ")" << cache_path
        << R"(", "loaded": )" << loaded << R"(, "never_launched": )" << loaded - launched.size()
        << R"(, "empty_graphs": )" << empty_graphs << "}\n";
  }

  std::string cache_disable = variable_or_unset("CUDA_CACHE_DISABLE");
  std::string cache_path = variable_or_unset("CUDA_CACHE_PATH");
  /// Each library's number, while it is loaded. Its one kernel has the same handle.
  std::map<const void*, std::size_t> libraries;
  std::size_t loaded = 0;
  std::set<std::size_t> launched;
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  int launches_in_graph = 0;
  int empty_graphs = 0;
};

FakeDevice& fake() {
  static FakeDevice device;
  return device;
}

template <class Handle>
cudaError_t make_handle(Handle* handle) {
  *handle = static_cast<Handle>(std::calloc(1, sizeof(FakeClock::time_point)));
  return cudaSuccess;
}

cudaError_t free_handle(void* handle) {
  std::free(handle);
  return cudaSuccess;
}

FakeClock::time_point& instant_of(cudaEvent_t event) {
  return *reinterpret_cast<FakeClock::time_point*>(event);
}

template <class T>
cudaError_t answer_with(T* place, T value) {
  *place = value;
  return cudaSuccess;
}

/// Apart from the device, which reads the environment when it is first used.
std::set<const void*>& reductions() {
  static std::set<const void*> functions;
  return functions;
}

/// A cubin is an ELF file, which ends with its tables of sections and segments.
std::string image_of(const void* code) {
  Elf64_Ehdr header{};
  std::memcpy(&header, code, sizeof header);
  if (std::memcmp(code, ELFMAG, SELFMAG) != 0) return {};
  return {static_cast<const char*>(code), std::max(header.e_shoff, header.e_phoff)};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-named-parameter,readability-inconsistent-declaration-parameter-name)
extern "C" {

/// nvcc's code calls it for each kernel, before main().
void __cudaRegisterFunction(void**, const char* function, char*, const char* name, int, uint3*,
                            uint3*, dim3*, dim3*, int*) {
  if (std::strstr(name, "ReduceRows") != nullptr) reductions().insert(function);
}

cudaError_t cudaGetDeviceCount(int* count) {
  fake();
  return answer_with(count, 1);
}
cudaError_t cudaGetDevice(int* device) { return answer_with(device, 0); }
cudaError_t cudaSetDevice(int) { return cudaSuccess; }
cudaError_t cudaDriverGetVersion(int* version) { return answer_with(version, CUDART_VERSION); }
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int) {
  return answer_with(properties, cudaDeviceProp{.name = "fake"});
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  return answer_with(value, attribute == cudaDevAttrComputeCapabilityMajor ? 9 : 0);
}
cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* all_bytes) {
  return answer_with(free_bytes, *all_bytes = size_t{16} << 30);
}

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  *memory = std::calloc(1, bytes + 1);
  return *memory != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}
cudaError_t cudaMallocHost(void** memory, size_t bytes) { return cudaMalloc(memory, bytes); }
cudaError_t cudaFree(void* memory) { return free_handle(memory); }
cudaError_t cudaFreeHost(void* memory) { return free_handle(memory); }
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind,
                            cudaStream_t) {
  std::memmove(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* lowest, int* highest) {
  return answer_with(lowest, *highest = 0);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned, int) {
  return make_handle(stream);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return free_handle(stream); }
cudaError_t cudaStreamSynchronize(cudaStream_t) {
  const bool captures = fake().capture != cudaStreamCaptureStatusNone;
  return captures ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) { return cudaSuccess; }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) { return make_handle(event); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return free_handle(event); }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) {
  return answer_with(&instant_of(event), FakeClock::now());
}
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  const std::chrono::duration<float, std::milli> time = instant_of(end) - instant_of(start);
  return answer_with(milliseconds, time.count());
}

cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode) {
  fake().capture = cudaStreamCaptureStatusActive;
  return answer_with(&fake().launches_in_graph, 0);
}
cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus* status) {
  return answer_with(status, fake().capture);
}
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t* graph) {
  fake().capture = cudaStreamCaptureStatusNone;
  fake().empty_graphs += fake().launches_in_graph == 0 ? 1 : 0;
  return make_handle(graph);
}
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* ready, cudaGraph_t, unsigned long long) {
  return make_handle(ready);
}
cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return free_handle(graph); }
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) { return free_handle(ready); }
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t) { return cudaSuccess; }

cudaError_t cudaLibraryLoadData(cudaLibrary_t* library, const void* code, cudaJitOption*, void**,
                                unsigned, cudaLibraryOption*, void**, unsigned) {
  if (image_of(code).empty()) return cudaErrorInvalidKernelImage;
  *library = reinterpret_cast<cudaLibrary_t>(new std::string(image_of(code)));
  fake().libraries[*library] = fake().loaded++;
  return cudaSuccess;
}
cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* symbol) {
  const bool found = reinterpret_cast<std::string*>(library)->find(symbol) != std::string::npos;
  return found ? answer_with(kernel, reinterpret_cast<cudaKernel_t>(library))
               : cudaErrorSymbolNotFound;
}
cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  fake().libraries.erase(library);
  delete reinterpret_cast<std::string*>(library);
  return cudaSuccess;
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, const void*) { return cudaSuccess; }
cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t,
                             cudaStream_t) {
  constexpr unsigned max_blocks = 65535;
  if (std::min({grid.x, grid.y, grid.z}) == 0 || std::max(grid.y, grid.z) > max_blocks ||
      block.x * block.y * block.z > 1024) {
    return cudaErrorInvalidConfiguration;
  }
  if (reductions().contains(function) && secure_getenv("FAKE_IDLE") == nullptr) {
    const auto& shares = *static_cast<const distbench::device::RowShares*>(arguments[0]);
    static_cast<distbench::device::Partial<char>*>(shares.partials)->cells = shares.box.cells();
  }
  FakeDevice& device = fake();
  ++device.launches_in_graph;
  if (device.libraries.contains(function)) device.launched.insert(device.libraries[function]);
  return cudaSuccess;
}

// cuFFT's, for which zero is success.
int cufftCreate(int* plan) { return *plan = 0; }
int cufftMakePlanMany64() { return 0; }
int cufftSetAutoAllocation() { return 0; }
int cufftSetWorkArea() { return 0; }
int cufftSetStream() { return 0; }
int cufftDestroy() { return 0; }
int cufftExecD2Z() { return 0; }
int cufftExecZ2D() { return 0; }
int cufftExecZ2Z() { return 0; }
int cufftExecR2C() { return 0; }
int cufftExecC2R() { return 0; }
int cufftExecC2C() { return 0; }
}
// NOLINTEND(readability-identifier-naming,readability-named-parameter,readability-inconsistent-declaration-parameter-name)
