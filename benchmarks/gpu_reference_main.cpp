// The speeds for a GPU's kernels to match, a line each. scripts/gpu-check runs it.
//
//   distbench-gpu-reference CELLS_PER_SIDE

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "benchmarks/gpu_reference.hpp"
#include "device/runtime.hpp"

int main(int count, char** words) try {
  const long edge = count == 2 ? std::strtol(words[1], nullptr, 10) : 0;
  if (edge < 32 || edge > 1024 || edge % 32 != 0) {
    throw std::invalid_argument("give the cells per side: a multiple of 32, up to 1024");
  }
  distbench::device::select(0);
  for (const auto& [name, value] : distbench::measure_reference_kernels(static_cast<int>(edge))) {
    fmt::print("{} {}\n", name, value);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "distbench-gpu-reference: %s\n", error.what());
  return 2;
}
