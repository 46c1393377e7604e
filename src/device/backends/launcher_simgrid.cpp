// What differs when simulated ranks launch the kernels.

#include "device/kernel_entry.hpp"
#include "device/replay.hpp"
#include "device/runtime.hpp"
#include "device/thread_share.hpp"

namespace distbench::device {

std::optional<double> kernel_loading_seconds() { return 0; }

std::string backend_name() { return "simgrid"; }
std::string backend_description() { return "a simulated cluster"; }

Session::Session() = default;
Session::~Session() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): another launcher has a graph.
void Replay::queue(const Stream& /*stream*/, const Launches& launch) { launch(); }

int host_threads() { return 1; }

void on_host_threads(const std::function<void(const ThreadShare&)>& work) { work({}); }

std::shared_ptr<void> Stream::make_execution_space(void* /*native*/) { return nullptr; }

}  // namespace distbench::device
