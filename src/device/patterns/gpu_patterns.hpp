#pragma once

// How a GPU's threads divide a launch. No standard header, so that NVRTC can compile it.

#include "device/patterns/gpu_apron_tile.hpp"
#include "device/patterns/gpu_flux_tile.hpp"
#include "device/patterns/periodic_kernels.hpp"

namespace distbench::device::gpu {

inline constexpr int block_threads = 256;
/// A thread that walks a few planes keeps a stencil's z neighbours in registers. A kernel of very
/// many operands would keep all of their addresses too, so it sets `has_many_operands`.
template <class Kernel>
inline constexpr int planes_per_thread = 4;
template <class Kernel>
requires(Kernel::has_many_operands) inline constexpr int planes_per_thread<Kernel> = 1;

/// Blocks are 64 threads wide, or narrower for a thin box, whose rows would leave them idle.
DISTBENCH_FUNCTION int block_width(const Box& box) {
  int width = 64;
  while (width > 1 && width / 2 >= box.extent(0)) width /= 2;
  return width;
}

DISTBENCH_FUNCTION Index groups_of(Index size, Index count) { return (count + size - 1) / size; }

/// With no branch between the planes, their loads can all be in flight at once.
template <bool WrapsSideways, class Kernel>
DISTBENCH_FUNCTION void walk_planes(const Kernel& kernel, Index i, Index j, Index first_k) {
  DISTBENCH_UNROLL
  for (int plane = 0; plane < planes_per_thread<Kernel>; ++plane) {
    call_wrapping<WrapsSideways, WrapsSideways, false>(kernel, i, j, first_k + plane);
  }
}

/// The share of thread (x, y) in a block of `width` by `rows` threads, whose first cell is
/// `corner`. All of a block's threads take the same branch.
template <class Kernel>
DISTBENCH_FUNCTION void walk_block(const Kernel& kernel, const Box& box, const Cell& corner,
                                   Bits32 width, Bits32 rows, Bits32 x, Bits32 y) {
  const Index i = corner.x + x;
  const Index j = corner.y + y;
  if (i >= box.end.x || j >= box.end.y) return;
  if constexpr (planes_per_thread<Kernel> == 1) return kernel(i, j, corner.z);
  bool is_even = corner.z + planes_per_thread<Kernel> <= box.end.z;
  if constexpr (is_periodic<Kernel>) {
    is_even = is_even && !kernel.wraps_among(2, corner.z, planes_per_thread<Kernel>);
    if (is_even &&
        (kernel.wraps_among(0, corner.x, width) || kernel.wraps_among(1, corner.y, rows))) {
      return walk_planes<true>(kernel, i, j, corner.z);
    }
  }
  if (is_even) return walk_planes<false>(kernel, i, j, corner.z);
  const Index end_k = smaller(corner.z + planes_per_thread<Kernel>, box.end.z);
  DISTBENCH_NO_UNROLL
  for (Index k = corner.z; k < end_k; ++k) kernel(i, j, k);
}

template <class Kernel>
__global__ void __launch_bounds__(block_threads) per_cell(const Kernel kernel, const Box box) {
  const Cell corner{box.begin.x + Index(blockIdx.x) * blockDim.x,
                    box.begin.y + blockIdx.y * blockDim.y,
                    box.begin.z + blockIdx.z * planes_per_thread<Kernel>};
  walk_block(kernel, box, corner, blockDim.x, blockDim.y, threadIdx.x, threadIdx.y);
}

template <class Kernel>
__global__ void __launch_bounds__(team_size) per_team(const Kernel kernel) {
  kernel(Index(blockIdx.x), int(threadIdx.x));
}

/// The threads that run in step. AMD's 32-wide parts take two wavefronts for a row.
#if defined(__HIP__)
inline constexpr int lanes = 64;
#else
inline constexpr int lanes = 32;
#endif

/// What the threads of a block do together. A compiler's pass for the host has neither.
struct ThreadBlock {
  DISTBENCH_FUNCTION void barrier() const {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(DISTBENCH_EMULATED)
    __syncthreads();
#endif
  }

  /// All lanes of a row call it. The last gets its own value back.
  template <class Real>
  [[nodiscard]] DISTBENCH_FUNCTION Real from_next_lane(Real value) const {
#if defined(__CUDA_ARCH__) || defined(DISTBENCH_EMULATED)
    return __shfl_down_sync(~0U, value, 1);
#elif defined(__HIP_DEVICE_COMPILE__)
    return __shfl_down(value, 1, apron_lanes);
#else
    return value;
#endif
  }
};

/// Two blocks to a multiprocessor, so that one computes while the other is at its barrier.
inline constexpr int resident_flux_blocks = 2;

template <class Kernel>
__global__ void __launch_bounds__(flux_threads, resident_flux_blocks)
    per_face(const Kernel kernel, const FluxTiling tiling) {
  __shared__ FluxScratch<typename Kernel::Real> scratch;
  sweep_flux_tile(kernel, tiling, blockIdx.x, int(threadIdx.x), scratch, ThreadBlock{});
}

/// Three blocks leave a thread 40 registers, and two leave it 64. A kernel that would spill with 40
/// is better off with two.
template <class Kernel>
inline constexpr int resident_apron_blocks = 2;
template <class Kernel>
requires(Kernel::needs_few_registers) inline constexpr int resident_apron_blocks<Kernel> = 3;

template <class Kernel>
__global__ void __launch_bounds__(apron_threads, resident_apron_blocks<Kernel>)
    per_face_with_apron(const Kernel kernel, const ApronTiling tiling) {
  __shared__ ApronScratch<typename Kernel::Real> scratch;
  sweep_flux_tile(kernel, tiling, blockIdx.x, int(threadIdx.x), scratch, ThreadBlock{});
}

}  // namespace distbench::device::gpu
