// What differs when Kokkos launches the kernels. It keeps to the API that 3.4 and 5.x share.

#include <Kokkos_Core.hpp>

#include "device/kernel_entry.hpp"
#include "device/replay.hpp"
#include "device/runtime.hpp"
#include "device/stream.hpp"
#include "device/thread_share.hpp"

#if defined(DISTBENCH_GPU_CUDA) || defined(DISTBENCH_GPU_HIP)
#include "device/backends/gpu_api.hpp"
#define DISTBENCH_KOKKOS_ON_GPU
#endif

namespace distbench::device {

using ExecutionSpace = Kokkos::DefaultExecutionSpace;

// A CPU's kernels come with the program.
std::optional<double> kernel_loading_seconds() {
  return is_gpu() ? std::nullopt : std::optional(0.0);
}

std::string backend_name() { return "kokkos"; }

std::string backend_description() {
  std::string text = "Kokkos " + std::to_string(KOKKOS_VERSION / 10000);
  for (const int part : {KOKKOS_VERSION / 100 % 100, KOKKOS_VERSION % 100}) {
    text.append(".").append(std::to_string(part));
  }
  return text.append(" (").append(ExecutionSpace::name()).append(")");
}

Session::Session() {
  // Kokkos would warn on every rank of what distbench says once.
#if KOKKOS_VERSION >= 30700
  Kokkos::InitializationSettings settings;
  settings.set_disable_warnings(true);
#ifdef DISTBENCH_KOKKOS_ON_GPU
  settings.set_device_id(gpu::current_device());
#endif
#else
  Kokkos::InitArguments settings;
  settings.disable_warnings = true;
#ifdef DISTBENCH_KOKKOS_ON_GPU
  settings.device_id = gpu::current_device();
#endif
#endif
  Kokkos::initialize(settings);
}

Session::~Session() { Kokkos::finalize(); }

// Kokkos does not promise that a launch does nothing that a stream's capture would refuse.
// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the other launcher has a graph.
void Replay::queue(const Stream& /*stream*/, const Launches& launch) { launch(); }

#ifdef DISTBENCH_KOKKOS_ON_GPU
int host_threads() { return 1; }

std::shared_ptr<void> Stream::make_execution_space(void* native) {
  return std::make_shared<ExecutionSpace>(static_cast<gpu::NativeStream>(native));
}
#else
int host_threads() {
  const ExecutionSpace space;
  return space.concurrency();  // NOLINT(readability-static-accessed-through-instance): only in 3.x
}

void on_host_threads(const std::function<void(const ThreadShare&)>& work) {
  static const std::string label = "host_threads";
  const int threads = host_threads();
  Kokkos::parallel_for(label, Kokkos::RangePolicy<ExecutionSpace>(0, threads), [&](int thread) {
    work({thread, threads});
  });
}

std::shared_ptr<void> Stream::make_execution_space(void* /*native*/) {
  return std::make_shared<ExecutionSpace>();
}
#endif

}  // namespace distbench::device
