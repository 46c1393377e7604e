#pragma once

// The launch patterns under Kokkos. Include launch.hpp instead.

#include <Kokkos_Core.hpp>

#include <bit>
#include <string>

#include "device/stream.hpp"
#include "device/view.hpp"

#if defined(DISTBENCH_GPU_CUDA) || defined(DISTBENCH_GPU_HIP)
#include "device/patterns/gpu_patterns.hpp"
#else
#include "device/backends/launch_host.hpp"
#include "device/runtime.hpp"
#endif

namespace distbench::device::backend {

using ExecutionSpace = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<ExecutionSpace, Kokkos::IndexType<Index>>;

inline const ExecutionSpace& space_of(const Stream& stream) {
  return *static_cast<const ExecutionSpace*>(stream.execution_space());
}

/// Made once, because Kokkos wants a std::string, and a step must not allocate.
template <class Kernel>
const std::string& label_of() {
  static const std::string label = Kernel::label;
  return label;
}

/// Without the hint, Kokkos passes a functor of over 512 bytes through a GPU's constant memory, and
/// makes the host wait until the last such launch has ended.
template <class Kernel, class Policy, class Functor>
void launch(const Policy& policy, const Functor& functor) {
  namespace hints = Kokkos::Experimental;
  Kokkos::parallel_for(label_of<Kernel>(),
                       hints::require(policy, hints::WorkItemProperty::HintLightWeight), functor);
}

#if defined(DISTBENCH_GPU_CUDA) || defined(DISTBENCH_GPU_HIP)

template <class Kernel>
struct TeamMember {
  Kernel kernel;

  DISTBENCH_FUNCTION void operator()(Index thread) const {
    kernel(thread / team_size, static_cast<int>(thread % team_size));
  }
};

template <class Kernel>
void for_each_team(const Stream& stream, Index teams, const Kernel& kernel) {
  launch<Kernel>(Range(space_of(stream), 0, teams * team_size), TeamMember<Kernel>{kernel});
}

template <int Threads, int ResidentBlocks = 0>
using Teams = Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<Threads, ResidentBlocks>>;
using Team = Kokkos::TeamPolicy<ExecutionSpace>::member_type;

template <class Kernel>
struct CellTeam {
  Kernel kernel;
  Box box;
  Bits32 width_bits;
  Bits32 blocks_in_x;
  Bits32 blocks_in_y;

  DISTBENCH_FUNCTION void operator()(const Team& team) const {
    const Bits32 width = 1U << width_bits;
    const Bits32 rows = Bits32{gpu::block_threads} >> width_bits;
    const auto block = static_cast<Bits32>(team.league_rank());
    const auto thread = static_cast<Bits32>(team.team_rank());
    const Bits32 line = block / blocks_in_x;
    const Cell corner{box.begin.x + Index{block % blocks_in_x} * width,
                      box.begin.y + Index{line % blocks_in_y} * rows,
                      box.begin.z + Index{line / blocks_in_y} * gpu::planes_per_thread<Kernel>};
    gpu::walk_block(kernel, box, corner, width, rows, thread & (width - 1), thread >> width_bits);
  }
};

/// The native back end's blocks, as teams. MDRangePolicy would double a stencil's registers.
template <class Kernel>
void for_each_cell(const Stream& stream, const Box& box, const Kernel& kernel) {
  const auto width = static_cast<Bits32>(gpu::block_width(box));
  const Cell blocks{gpu::groups_of(width, box.extent(0)),
                    gpu::groups_of(gpu::block_threads / width, box.extent(1)),
                    gpu::groups_of(gpu::planes_per_thread<Kernel>, box.extent(2))};
  launch<Kernel>(
      Teams<gpu::block_threads>(space_of(stream), static_cast<int>(Box{{}, blocks}.cells()),
                                gpu::block_threads),
      CellTeam<Kernel>{kernel, box, static_cast<Bits32>(std::countr_zero(width)),
                       static_cast<Bits32>(blocks.x), static_cast<Bits32>(blocks.y)});
}

template <class Kernel, class Tiling, class Scratch>
struct FluxTeam {
  Kernel kernel;
  Tiling tiling;

  DISTBENCH_FUNCTION void operator()(const Team& team) const {
    auto* scratch = static_cast<Scratch*>(team.team_shmem().get_shmem(sizeof(Scratch)));
    gpu::sweep_flux_tile(kernel, tiling, team.league_rank(), team.team_rank(), *scratch,
                         gpu::ThreadBlock{});
    // Kokkos may give this block another tile, and the same scratch.
    team.team_barrier();
  }
};

template <class Scratch, int Threads, int ResidentBlocks, class Kernel, class Tiling>
void sweep_tiles(const Stream& stream, const Kernel& kernel, const Tiling& tiling) {
  Teams<Threads, ResidentBlocks> teams(space_of(stream), static_cast<int>(tiling.tiles()), Threads);
  teams.set_scratch_size(0, Kokkos::PerTeam(sizeof(Scratch)));
  launch<Kernel>(teams, FluxTeam<Kernel, Tiling, Scratch>{kernel, tiling});
}

template <class Kernel>
void flux_divergence(const Stream& stream, const Box& box, const Kernel& kernel) {
  using Real = typename Kernel::Real;
  ++stream.counts().flux_tile_launches;
  if (stream.flux_tile() == FluxTile::apron) {
    sweep_tiles<gpu::ApronScratch<Real>, gpu::apron_threads, gpu::resident_apron_blocks<Kernel>>(
        stream, kernel, gpu::ApronTiling(box));
  } else {
    sweep_tiles<gpu::FluxScratch<Real>, gpu::flux_threads, gpu::resident_flux_blocks>(
        stream, kernel, gpu::FluxTiling(box, gpu::lanes));
  }
}

#else

template <class Kernel, class Work>
void run_shares(const Stream& stream, const Work& work) {
  static const Index threads = host_threads();
  launch<Kernel>(Range(space_of(stream), 0, threads), [&](Index thread) {
    work(ThreadShare{thread, threads});
  });
}

#endif

}  // namespace distbench::device::backend
