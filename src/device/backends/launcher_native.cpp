// What differs when CUDA or HIP launches the kernels itself.

#include <fmt/format.h>

#include "device/backends/gpu_api.hpp"
#include "device/replay.hpp"
#include "device/runtime.hpp"

namespace distbench::device {
namespace {

using Graph = DISTBENCH_GPU(Graph_t);
using ReadyGraph = DISTBENCH_GPU(GraphExec_t);

std::shared_ptr<void> record_graph(const Stream& stream, const std::function<void()>& launch) {
  // The launches may load kernels, which is timed as if the stream were idle.
  stream.synchronize();
  // Only this thread is held to the rules of a capture, since MPI's threads may call the runtime.
  DISTBENCH_GPU_CALL(StreamBeginCapture, gpu::native(stream),
                     DISTBENCH_GPU(StreamCaptureModeThreadLocal));
  launch();
  Graph graph = nullptr;
  DISTBENCH_GPU_CALL(StreamEndCapture, gpu::native(stream), &graph);
  const std::shared_ptr<void> owner(
      graph, [](Graph owned) { static_cast<void>(DISTBENCH_GPU(GraphDestroy)(owned)); });
  ReadyGraph ready = nullptr;
  DISTBENCH_GPU_CALL(GraphInstantiateWithFlags, &ready, graph, 0);
  return {ready,
          [](ReadyGraph owned) { static_cast<void>(DISTBENCH_GPU(GraphExecDestroy)(owned)); }};
}

}  // namespace

void Replay::queue(const Stream& stream, const Launches& launch) {
  if (!graph_) graph_ = record_graph(stream, launch);
  DISTBENCH_GPU_CALL(GraphLaunch, static_cast<ReadyGraph>(graph_.get()), gpu::native(stream));
}

std::string backend_name() { return gpu::backend; }

std::string backend_description() {
  if (is_emulated()) return "emulated GPUs";
  return fmt::format("{} {}.{}", gpu::runtime_name, gpu::runtime_major, gpu::runtime_minor);
}

Session::Session() = default;
Session::~Session() = default;

int host_threads() { return 1; }

std::shared_ptr<void> Stream::make_execution_space(void* /*native*/) { return nullptr; }

}  // namespace distbench::device
