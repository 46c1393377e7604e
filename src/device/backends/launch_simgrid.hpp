#pragma once

// The CPU's launch patterns as plain loops. Simulated ranks are in one process, and would share
// Kokkos's globals. Include launch.hpp instead.

#include "device/patterns/cpu_flux_tile.hpp"
#include "device/stream.hpp"
#include "host/platform.hpp"

namespace distbench::device::backend {

template <class Kernel>
void for_each_team(const Stream& /*stream*/, Index teams, const Kernel& kernel) {
  for (Index thread = 0; thread < teams * team_size; ++thread) {
    kernel(thread / team_size, static_cast<int>(thread % team_size));
  }
}

template <class Kernel>
void for_each_cell(const Stream& /*stream*/, const Box& box, const Kernel& kernel) {
  const cpu::PerCell<Kernel> slabs{kernel, {box, cpu::planes_together<Kernel>}};
  for (Index item = 0; item < slabs.tiling.items(); ++item) slabs(item);
}

template <class Kernel>
void flux_divergence(const Stream& /*stream*/, const Box& box, const Kernel& kernel) {
  const cpu::PerFace<Kernel> tiles{kernel, cpu::FluxTiling{box}};
  for (Index tile = 0; tile < tiles.tiling.tiles(); ++tile) tiles(tile);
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
