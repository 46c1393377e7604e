#include "device/backends/gpu_api.hpp"
#include "device/kernel_entry.hpp"

namespace distbench::device {
namespace {

using LoadClock = std::chrono::steady_clock;

LoadClock::duration& time_loading() {
  static LoadClock::duration total{};
  return total;
}

/// The runtime loads a kernel at its first use. Asking about it is a use that can be timed alone.
void load(const Stream& stream, const void* function) {
  // Or earlier kernels would run during the load, and their time would be taken for it.
  DISTBENCH_GPU(StreamCaptureStatus) capture{};
  DISTBENCH_GPU_CALL(StreamIsCapturing, gpu::native(stream), &capture);
  if (capture == DISTBENCH_GPU(StreamCaptureStatusNone)) stream.synchronize();

  const LoadClock::time_point start = LoadClock::now();
  DISTBENCH_GPU(FuncAttributes) attributes{};
  DISTBENCH_GPU_CALL(FuncGetAttributes, &attributes, function);
  time_loading() += LoadClock::now() - start;
}

}  // namespace

const void* function_for(const Stream& stream, KernelEntry& entry) {
  if (KernelChooser* chooser = stream.chooser()) {
    const void* chosen = chooser->choose(entry);
    if (chosen != nullptr || chooser->only_listens()) return chosen;
  }
  if (!entry.loaded) load(stream, entry.built_in);
  entry.loaded = true;
  return entry.built_in;
}

std::optional<double> kernel_loading_seconds() {
  return std::chrono::duration<double>(time_loading()).count();
}

}  // namespace distbench::device
