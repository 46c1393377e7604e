#pragma once

// The launch patterns under CUDA and HIP. Include launch.hpp instead.

#include "device/backends/gpu_api.hpp"
#include "device/kernel_entry.hpp"
#include "device/patterns/gpu_patterns.hpp"

namespace distbench::device::backend {

/// The most blocks that a grid may have in y or z.
inline constexpr Index max_blocks = 65535;

/// Each pattern has other arguments, so each function has an instance of this, and so an entry.
template <class Kernel, class... More>
void launch(const Stream& stream, void (*function)(Kernel, More...), const char* pattern, dim3 grid,
            dim3 block, Kernel kernel, More... more) {
  static KernelEntry entry{gpu::address_of(function), pattern, &typeid(Kernel), Kernel::label};
  const void* chosen = function_for(stream, entry);
  if (chosen == nullptr) return;
  void* arguments[] = {&kernel, &more...};
  gpu::check(DISTBENCH_GPU(LaunchKernel)(chosen, grid, block, arguments, 0, gpu::native(stream)),
             Kernel::label);
}

template <class Kernel>
void for_each_cell(const Stream& stream, const Box& box, const Kernel& kernel) {
  const dim3 block(gpu::block_width(box), gpu::block_threads / gpu::block_width(box));
  const Index max_rows = max_blocks * block.y;
  const Index max_planes = max_blocks * gpu::planes_per_thread<Kernel>;
  for (Index k = box.begin.z; k < box.end.z; k += max_planes) {
    for (Index j = box.begin.y; j < box.end.y; j += max_rows) {
      const Box part{
          {box.begin.x, j, k},
          {box.end.x, smaller(j + max_rows, box.end.y), smaller(k + max_planes, box.end.z)}};
      const dim3 grid(gpu::groups_of(block.x, part.extent(0)),
                      gpu::groups_of(block.y, part.extent(1)),
                      gpu::groups_of(gpu::planes_per_thread<Kernel>, part.extent(2)));
      launch(stream, gpu::per_cell<Kernel>, "per_cell", grid, block, kernel, part);
    }
  }
}

template <class Kernel>
void for_each_team(const Stream& stream, Index teams, const Kernel& kernel) {
  launch(stream, gpu::per_team<Kernel>, "per_team", dim3(teams), dim3(team_size), kernel);
}

template <class Kernel>
void flux_divergence(const Stream& stream, const Box& box, const Kernel& kernel) {
  ++stream.counts().flux_tile_launches;
  if (stream.flux_tile() == FluxTile::apron) {
    const gpu::ApronTiling tiling(box);
    return launch(stream, gpu::per_face_with_apron<Kernel>, "per_face_with_apron",
                  dim3(tiling.tiles()), dim3(gpu::apron_threads), kernel, tiling);
  }
  const gpu::FluxTiling tiling(box, gpu::lanes);
  launch(stream, gpu::per_face<Kernel>, "per_face", dim3(tiling.tiles()), dim3(gpu::flux_threads),
         kernel, tiling);
}

}  // namespace distbench::device::backend
