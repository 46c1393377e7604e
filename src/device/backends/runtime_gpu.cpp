// The device layer on NVIDIA and AMD GPUs, under Kokkos too.

#include <fmt/format.h>

#include <fstream>
#include <stdexcept>

#include "device/backends/gpu_api.hpp"
#include "device/memory.hpp"
#include "device/runtime.hpp"
#include "device/thread_share.hpp"
#include "host/gpu_choice.hpp"

#if defined(DISTBENCH_GPU_CUDA) && !defined(DISTBENCH_EMULATED) && __has_include(<cuda_profiler_api.h>)
#include <cuda_profiler_api.h>
#define DISTBENCH_PROFILER_API
#endif

namespace distbench::device {
namespace {

gpu::NativeEvent as_event(const std::shared_ptr<void>& handle) {
  return static_cast<gpu::NativeEvent>(handle.get());
}

/// The kernel module's version, and the newest runtime that the driver supports.
std::string driver_text(int runtime_version) {
  if (is_emulated()) return gpu::runtime_name;
  std::string module;
  for (const char* file : {"/sys/module/nvidia/version", "/sys/module/amdgpu/version"}) {
    if (module.empty()) std::getline(std::ifstream(file), module);
  }
  return fmt::format("{} ({} API {})", module.empty() ? "unknown" : module, gpu::runtime_name,
                     runtime_version);
}

gpu::Properties properties_of(int device) {
  gpu::Properties properties{};
  DISTBENCH_GPU_CALL(GetDeviceProperties, &properties, device);
  return properties;
}

int gpu_count() {
  int count = 0;
  const gpu::Error error = DISTBENCH_GPU(GetDeviceCount)(&count);
  if (error != DISTBENCH_GPU(Success) || count == 0) {
    throw std::runtime_error(fmt::format(
        "this is a {} build, but it finds no usable GPU ({}); run it on a GPU node (under Slurm, "
        "ask for --gpus-per-node), or build the cpu preset",
        gpu::runtime_name, DISTBENCH_GPU(GetErrorString)(error)));
  }
  return count;
}

// Deleters cannot throw, and a device that has failed says so at the next call anyway.
void ignore(gpu::Error /*error*/) {}

}  // namespace

void gpu::check(Error error, const char* what) {
  if (error == DISTBENCH_GPU(Success)) return;
  // Or the next launch would be blamed for it too.
  ignore(DISTBENCH_GPU(GetLastError)());
  throw std::runtime_error(
      fmt::format("{} {} failed: {}", runtime_name, what, DISTBENCH_GPU(GetErrorString)(error)));
}

std::string gpu_platform() { return gpu::backend; }

bool is_gpu() { return true; }

void on_host_threads(const std::function<void(const ThreadShare&)>& work) { work({}); }

void set_profiler_running([[maybe_unused]] bool running) {
#if defined(DISTBENCH_PROFILER_API)
  ignore(running ? cudaProfilerStart() : cudaProfilerStop());
#endif
}

std::vector<VisibleGpu> visible_gpus() {
  std::vector<VisibleGpu> gpus(gpu_count());
  for (int device = 0; device < std::ssize(gpus); ++device) {
    const gpu::Properties properties = properties_of(device);
    gpus[device] = {uuid_text(gpu::uuid_of(device, properties).bytes),
                    {properties.pciDomainID, properties.pciBusID, properties.pciDeviceID}};
  }
  return gpus;
}

void select(int place) {
  DISTBENCH_GPU_CALL(SetDevice, place % gpu_count());
  DISTBENCH_GPU_CALL(Free, nullptr);
}

std::int64_t resident_threads() {
  const gpu::Properties properties = properties_of(gpu::current_device());
  return std::int64_t{properties.multiProcessorCount} * properties.maxThreadsPerMultiProcessor;
}

GpuDescription describe_gpu() {
  const int device = gpu::current_device();
  const gpu::Properties properties = properties_of(device);
  int driver = 0;
  DISTBENCH_GPU_CALL(DriverGetVersion, &driver);
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  DISTBENCH_GPU_CALL(MemGetInfo, &free_bytes, &total_bytes);
  const std::vector<VisibleGpu> visible = visible_gpus();
  std::string visible_uuids;
  for (const VisibleGpu& seen : visible) visible_uuids += seen.uuid + " ";
  const Topology& topology = this_node(WithDevices::yes);
  const std::set<int> near_cpus = cpus_near(visible.at(device), topology);
  return {.model = properties.name,
          .uuid = visible.at(device).uuid,
          .visible_uuids = visible_uuids,
          .driver = driver_text(driver),
          .free_bytes = static_cast<std::int64_t>(free_bytes),
          .cache_bytes = properties.l2CacheSize,
          .near_cpus = near_cpus,
          .numa_domains = topology.numa_domains_of(near_cpus)};
}

Event::Event(Use use) {
  gpu::NativeEvent event = nullptr;
  DISTBENCH_GPU_CALL(
      EventCreateWithFlags, &event,
      use == Use::timing ? DISTBENCH_GPU(EventDefault) : DISTBENCH_GPU(EventDisableTiming));
  native_.reset(event, [](gpu::NativeEvent owned) { ignore(DISTBENCH_GPU(EventDestroy)(owned)); });
}

void Event::record(const Stream& stream) {
  DISTBENCH_GPU_CALL(EventRecord, as_event(native_), gpu::native(stream));
}

double Event::seconds_since(const Event& earlier) const {
  DISTBENCH_GPU_CALL(EventSynchronize, as_event(earlier.native_));
  DISTBENCH_GPU_CALL(EventSynchronize, as_event(native_));
  float milliseconds = 0;
  DISTBENCH_GPU_CALL(EventElapsedTime, &milliseconds, as_event(earlier.native_), as_event(native_));
  return 1e-3 * milliseconds;
}

Stream::Stream(Priority priority) {
  int lowest = 0;
  int highest = 0;
  DISTBENCH_GPU_CALL(DeviceGetStreamPriorityRange, &lowest, &highest);
  gpu::NativeStream stream = nullptr;
  DISTBENCH_GPU_CALL(StreamCreateWithPriority, &stream, DISTBENCH_GPU(StreamNonBlocking),
                     priority == Priority::high ? highest : 0);
  native_.reset(stream,
                [](gpu::NativeStream owned) { ignore(DISTBENCH_GPU(StreamDestroy)(owned)); });
  execution_space_ = make_execution_space(stream);
}

void Stream::synchronize() const { DISTBENCH_GPU_CALL(StreamSynchronize, gpu::native(*this)); }

void Stream::wait_for(const Event& event) const {
  DISTBENCH_GPU_CALL(StreamWaitEvent, gpu::native(*this), as_event(event.native_), 0);
}

void* Buffer::allocate(std::size_t bytes, Space space) {
  void* memory = nullptr;
  const gpu::Error error = space == Space::pinned ? gpu::allocate_pinned(&memory, bytes)
                                                  : DISTBENCH_GPU(Malloc)(&memory, bytes);
  if (error == DISTBENCH_GPU(ErrorMemoryAllocation)) {
    // Or the next launch would be blamed for it.
    ignore(DISTBENCH_GPU(GetLastError)());
    return nullptr;
  }
  gpu::check(error, "allocation");
  return memory;
}

void Buffer::release(void* memory, std::size_t /*bytes*/, Space space) {
  ignore(space == Space::pinned ? gpu::free_pinned(memory) : DISTBENCH_GPU(Free)(memory));
}

void copy(const Stream& stream, void* to, const void* from, std::int64_t bytes) {
  if (bytes == 0) return;
  DISTBENCH_GPU_CALL(MemcpyAsync, to, from, bytes, DISTBENCH_GPU(MemcpyDefault),
                     gpu::native(stream));
}

}  // namespace distbench::device
