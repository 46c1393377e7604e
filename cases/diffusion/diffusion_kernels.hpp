#pragma once

#include "device/patterns/periodic_kernels.hpp"

namespace distbench {

template <class Real>
struct Diffuse {
  static constexpr const char* label = "diffuse";
  static constexpr bool is_repeatable = true;
  static constexpr bool pairs_planes = true;

  View<const Real> u;
  View<Real> next;
  Real rate;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k, const Neighbours& steps) const {
    const auto& [back, forth] = steps;
    const Real neighbours = (u(i + back.x, j, k) + u(i + forth.x, j, k)) +
                            (u(i, j + back.y, k) + u(i, j + forth.y, k)) +
                            (u(i, j, k + back.z) + u(i, j, k + forth.z));
    next(i, j, k) = multiply_add(rate, neighbours, (1 - 6 * rate) * u(i, j, k));
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    u.prefetch(i, j, k + 1);
    next.prefetch(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {2 * sizeof(Real), 8}; }
};

}  // namespace distbench
