#pragma once

// The CPU's launch patterns as plain loops. Simulated ranks are in one process, and would share
// Kokkos's globals. Include launch.hpp instead.

#include "device/backends/launch_host.hpp"
#include "host/platform.hpp"

namespace distbench::device::backend {

template <class Kernel, class Work>
void run_shares(const Stream& /*stream*/, const Work& work) {
  work(ThreadShare{});
}

/// A kernel that declares no cost is no part of a step, and takes no time.
template <class Kernel>
void charge_for(const Kernel& kernel, Index cells) {
  if constexpr (requires { kernel.cost(); }) {
    const auto count = static_cast<double>(cells);
    platform().charge_for(count * kernel.cost().bytes, count * kernel.cost().operations);
  }
}

}  // namespace distbench::device::backend
