#pragma once

// A column kernel works along z, carrying a few values from cell to cell, which start as zero.
// It has a type Real, a count `carried`, and
//   levels(i, j)            how many of the column's cells need it; it must tolerate more
//   down(i, j, k, carry)    for k from 0
//   turn(i, j, carry)       if it has one, after the last cell
//   up(i, j, k, carry)      if it has one, for k back to 0
//   prefetch(i, j, k)       if it has one, what the sweeps will touch in a few cells from there.

#include "device/patterns/carry.hpp"
#include "device/view.hpp"

namespace distbench::device {

/// For for_each_team(). A GPU's thread takes a column, and a CPU's takes a piece of a row of them.
template <class Kernel>
struct Columns {
  using Real = typename Kernel::Real;
  static constexpr const char* label = Kernel::label;
  static constexpr Index piece = 256;
  static constexpr bool turns = requires(Kernel own, Carry<Real> carry) { own.turn(0, 0, carry); };
  static constexpr bool rises = requires(Kernel own, Carry<Real> carry) { own.up(0, 0, 0, carry); };

  Kernel kernel;
  Box box;

  [[nodiscard]] DISTBENCH_FUNCTION Index pieces() const {
    return (box.extent(0) + piece - 1) / piece;
  }
  [[nodiscard]] DISTBENCH_FUNCTION Index teams() const {
    if (team_size == 1) return pieces() * box.extent(1);
    return (box.extent(0) * box.extent(1) + team_size - 1) / team_size;
  }

#if defined(DISTBENCH_GPU_THREADS)
  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    const Index column = team * team_size + member;
    const Index i = box.begin.x + column % box.extent(0);
    const Index j = box.begin.y + column / box.extent(0);
    if (j >= box.end.y) return;
    Real values[Kernel::carried]{};
    const Carry<Real> carry{values, 1};
    const int levels = static_cast<int>(kernel.levels(i, j));
    for (int k = 0; k < levels; ++k) kernel.down(i, j, k, carry);
    if constexpr (turns) kernel.turn(i, j, carry);
    if constexpr (rises) {
      for (int k = levels - 1; k >= 0; --k) kernel.up(i, j, k, carry);
    }
  }
#else
  void operator()(Index team, int /*member*/) const {
    // A copy, so that the compiler need not fear that the kernel's stores change it.
    const Kernel local = kernel;
    const Index first = box.begin.x + team % pieces() * piece;
    const Index width = smaller(piece, box.end.x - first);
    const Index j = box.begin.y + team / pieces();
    alignas(64) Real values[Kernel::carried * piece]{};
    for (Index k = 0; k < box.end.z; ++k) {
      Index done = 0;
      // The hardware's own prefetcher cannot follow the jump from level to level.
      if constexpr (requires { local.prefetch(0, 0, 0); }) {
        const bool is_last = k + 1 == box.end.z;
        const Cell ahead{first, is_last ? smaller(j + 1, box.end.y - 1) : j, is_last ? 0 : k + 1};
        for (; done + prefetch_cells <= width; done += prefetch_cells) {
          local.prefetch(ahead.x + done, ahead.y, ahead.z);
#pragma omp simd
          for (Index n = done; n < done + prefetch_cells; ++n) {
            local.down(first + n, j, k, {values + n, piece});
          }
        }
        if (done < width) local.prefetch(ahead.x + done, ahead.y, ahead.z);
      }
#pragma omp simd
      for (Index n = done; n < width; ++n) local.down(first + n, j, k, {values + n, piece});
    }
    if constexpr (turns) {
#pragma omp simd
      for (Index n = 0; n < width; ++n) local.turn(first + n, j, {values + n, piece});
    }
    if constexpr (rises) {
      for (Index k = box.end.z - 1; k >= 0; --k) {
#pragma omp simd
        for (Index n = 0; n < width; ++n) local.up(first + n, j, k, {values + n, piece});
      }
    }
  }
#endif
};

}  // namespace distbench::device
