#pragma once

// The two launches of a CellSum. A kernel for it has a type Real, and returns its cell's term.

#include "device/view.hpp"

namespace distbench::device {

/// Adds to one partial sum for each member of each team.
template <class Kernel>
struct SumRows {
  using Real = typename Kernel::Real;
  static constexpr const char* label = Kernel::label;

  Kernel kernel;
  Box box;
  Index teams;
  double* partials;

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return kernel.cost(); }

#if defined(DISTBENCH_GPU_THREADS)
  static constexpr int width = 64;
  static constexpr int rows_at_once = team_size / width;

  /// Any more would have nothing to do.
  static DISTBENCH_FUNCTION Index busy_teams(const Box& box) {
    return (box.extent(1) * box.extent(2) + rows_at_once - 1) / rows_at_once;
  }

  /// Teams take turns at a few rows each, so that together they work on neighbouring planes.
  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    double sum = 0;
    for (Index row = team * rows_at_once + member / width; row < box.extent(1) * box.extent(2);
         row += teams * rows_at_once) {
      const Index j = box.begin.y + row % box.extent(1);
      const Index k = box.begin.z + row / box.extent(1);
      for (Index i = box.begin.x + member % width; i < box.end.x; i += width)
        sum += kernel(i, j, k);
    }
    partials[team * team_size + member] += sum;
  }
#else
  /// All of them. An idle one costs nothing, and fewer would add in another order.
  static Index busy_teams(const Box& /*box*/) { return Index{1} << 40; }

  void operator()(Index team, int /*member*/) const {
    // A copy, so that the compiler need not fear that the kernel's stores change it.
    const Kernel local = kernel;
    const Index rows = box.extent(1) * box.extent(2);
    for (Index row = rows * team / teams; row < rows * (team + 1) / teams; ++row) {
      const Index j = box.begin.y + row % box.extent(1);
      const Index k = box.begin.z + row / box.extent(1);
      Real sum = 0;
#pragma omp simd reduction(+ : sum)
      for (Index i = box.begin.x; i < box.end.x; ++i) sum += local(i, j, k);
      partials[team] += sum;
    }
  }
#endif
};

/// Leaves fewer sums, for the host to add, and clears the partial ones.
struct FoldSums {
  static constexpr const char* label = "fold_sums";
  static constexpr bool is_overhead = true;

  double* partials;
  Index count;
  double* folded;
  Index teams;

  [[nodiscard]] static DISTBENCH_FUNCTION CellCost cost() { return {2 * sizeof(double), 1}; }

  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    const Index own = team * team_size + member;
    double sum = 0;
    for (Index place = own; place < count; place += teams * team_size) {
      sum += partials[place];
    }
    for (Index place = own; place < count; place += teams * team_size) partials[place] = 0;
    folded[own] = sum;
  }
};

}  // namespace distbench::device
