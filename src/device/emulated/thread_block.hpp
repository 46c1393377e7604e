#pragma once

// What CUDA gives a kernel. Blocks run one after another, so shared memory is a static variable.

#include <cstdint>
#include <cstring>
#include <functional>

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.

#define __global__
#define __launch_bounds__(...)
#define __shared__ static

struct dim3 {
  constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1)
      : x(along_x), y(along_y), z(along_z) {}

  unsigned x;
  unsigned y;
  unsigned z;
};

inline dim3 blockDim;
inline dim3 blockIdx;
inline dim3 threadIdx;

void __syncthreads();
/// In nanoseconds.
long long clock64();

namespace distbench::device::emulated {

/// Runs each thread of each block. A warp gets as far ahead of the others as barriers allow, and a
/// lane as far as shuffles do. The order is reversed from block to block, and launch to launch.
void run_grid(dim3 grid, dim3 block, const std::function<void()>& thread);

std::uint64_t shuffle_down(std::uint64_t bits, unsigned lanes);

}  // namespace distbench::device::emulated

template <class T>
T __shfl_down_sync(unsigned /*mask*/, T value, unsigned lanes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  bits = distbench::device::emulated::shuffle_down(bits, lanes);
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

// NOLINTEND(readability-identifier-naming)
