#pragma once

// The two launches of a CellSum or a CellMax. A kernel has a type Real, and returns its cell's
// term.

#include "device/view.hpp"

namespace distbench::device {

struct Sum {
  static constexpr bool is_sum = true;
  static constexpr const char* label = "fold_sums";

  static DISTBENCH_FUNCTION double combine(double left, double right) { return left + right; }
};

struct Maximum {
  static constexpr bool is_sum = false;
  static constexpr const char* label = "fold_maxima";

  static DISTBENCH_FUNCTION double combine(double left, double right) {
    return larger(left, right);
  }
};

/// Folds into one partial result for each member of each team.
template <class Kernel, class Fold>
struct FoldRows {
  using Real = typename Kernel::Real;
  static constexpr const char* label = Kernel::label;

  Kernel kernel;
  Box box;
  Index teams;
  double* partials;
  /// Zero, or minus infinity, which NVRTC has no name for.
  double identity;

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return kernel.cost(); }

  /// A maximum would otherwise keep a NaN or lose it, by the order of the cells.
  static DISTBENCH_FUNCTION Real ordered(Real term, Real infinity) {
    return Fold::is_sum ? term : smaller(term, infinity);
  }

#if defined(DISTBENCH_GPU_THREADS)
  static constexpr int width = 64;
  static constexpr int rows_at_once = team_size / width;

  /// Any more would have nothing to do.
  static DISTBENCH_FUNCTION Index busy_teams(const Box& box) {
    return (box.extent(1) * box.extent(2) + rows_at_once - 1) / rows_at_once;
  }

  /// Teams take turns at a few rows each, so that together they work on neighbouring planes.
  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    double result = identity;
    for (Index row = team * rows_at_once + member / width; row < box.extent(1) * box.extent(2);
         row += teams * rows_at_once) {
      const Index j = box.begin.y + row % box.extent(1);
      const Index k = box.begin.z + row / box.extent(1);
      for (Index i = box.begin.x + member % width; i < box.end.x; i += width)
        result = Fold::combine(result, ordered(kernel(i, j, k), Real(-identity)));
    }
    double& partial = partials[team * team_size + member];
    partial = Fold::combine(partial, result);
  }
#else
  /// Each has enough cells to repay its start, however many threads there are.
  static Index busy_teams(const Box& box) { return 1 + box.cells() / 4096; }

  void operator()(Index team, int /*member*/) const {
    // A copy, so that the compiler need not fear that the kernel's stores change it.
    const Kernel local = kernel;
    const Index rows = box.extent(1) * box.extent(2);
    for (Index row = rows * team / teams; row < rows * (team + 1) / teams; ++row) {
      const Index j = box.begin.y + row % box.extent(1);
      const Index k = box.begin.z + row / box.extent(1);
      auto result = static_cast<Real>(identity);
      if constexpr (Fold::is_sum) {
#pragma omp simd reduction(+ : result)
        for (Index i = box.begin.x; i < box.end.x; ++i) result += local(i, j, k);
      } else {
        const auto infinity = static_cast<Real>(-identity);
#pragma omp simd reduction(max : result)
        for (Index i = box.begin.x; i < box.end.x; ++i) {
          result = larger(result, ordered(local(i, j, k), infinity));
        }
      }
      partials[team] = Fold::combine(partials[team], result);
    }
  }
#endif
};

/// Leaves fewer results, for the host to fold, and clears the partial ones.
template <class Fold>
struct FoldPartials {
  static constexpr const char* label = Fold::label;
  static constexpr bool is_overhead = true;

  double* partials;
  Index count;
  double* folded;
  Index teams;
  double identity;

  [[nodiscard]] static DISTBENCH_FUNCTION CellCost cost() { return {2 * sizeof(double), 1}; }

  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    const Index own = team * team_size + member;
    double result = identity;
    for (Index place = own; place < count; place += teams * team_size) {
      result = Fold::combine(result, partials[place]);
    }
    for (Index place = own; place < count; place += teams * team_size) partials[place] = identity;
    folded[own] = result;
  }
};

}  // namespace distbench::device
