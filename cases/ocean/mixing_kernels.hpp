#pragma once

#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/column_kernels.hpp"

namespace distbench::ocean {

/// At a cell's top, κ = κ0 / (1 + 5 Ri)², where the Richardson number Ri is N² over the shear
/// squared, and at least zero. It keeps κ Δt over the distance between the cells' centres.
template <class Real>
struct MixingRates {
  static constexpr const char* label = "mixing_rates";

  Grid<Real> grid;
  View<const Real> wet_levels;
  Buoyancy<Real> buoyancy;
  View<const Real> u;
  View<const Real> v;
  View<Real> rate;
  Real kappa_times_step;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    if (skips(k, wet_levels(i, j, 0))) return;
    const Real per_gap = grid.levels[k].per_gap;
    const Real du = (u(i, j, k - 1) - u(i, j, k)) + (u(i + 1, j, k - 1) - u(i + 1, j, k));
    const Real dv = (v(i, j, k - 1) - v(i, j, k)) + (v(i, j + 1, k - 1) - v(i, j + 1, k));
    const Real shear = Real(0.25) * per_gap * multiply_add(du, du, dv * dv);
    const Real lighter = buoyancy(i, j, k - 1) - buoyancy(i, j, k);
    // Water that is unstable mixes at the full rate, even with no shear.
    const Real drive = shear + larger(-lighter, Real(0));
    const Real share =
        drive / (multiply_add(Real(5), larger(lighter, Real(0)), drive) + Real(1e-20));
    // So little mixing changes nothing, and its square would be slow to work with in f32.
    const Real felt = larger(share - Real(1e-6), Real(0));
    rate(i, j, k) = kappa_times_step * per_gap * felt * felt;
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {5 * sizeof(Real), 25}; }
};

/// Backward Euler for ∂q/∂t = ∂/∂z (κ ∂q/∂z), by Thomas's algorithm, for Count fields at once. It
/// solves for each cell's change, which is exactly zero where nothing mixes.
template <class RealType, int Count>
struct MixColumns {
  using Real = RealType;
  static constexpr const char* label = "mix";
  /// For each field: the coupling to the cell below, and the change.
  static constexpr int carried = 2 * Count;

  Grid<Real> grid;
  View<const Real> wet_levels;
  View<const Real> rate;
  View<const Real> open[Count];
  View<Real> q[Count];
  /// Scratch.
  View<Real> coupling[Count];
  View<Real> change[Count];

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> carry) const {
    DISTBENCH_UNROLL
    for (int n = 0; n < Count; ++n) {
      const Real top = rate(i, j, k) * within(k, open[n](i, j, 0));
      const Real bottom = rate(i, j, k + 1) * within(k + 1, open[n](i, j, 0));
      const Real own = q[n](i, j, k);
      const Real inflow =
          multiply_add(top, q[n](i, j, k - 1) - own, bottom * (q[n](i, j, k + 1) - own));
      const Real per_pivot =
          Real(1) / multiply_add(top, Real(1) - carry[2 * n], grid.levels[k].dz + bottom);
      coupling[n](i, j, k) = carry[2 * n] = bottom * per_pivot;
      change[n](i, j, k) = carry[2 * n + 1] =
          multiply_add(top, carry[2 * n + 1], inflow) * per_pivot;
    }
  }

  /// The last cell has no coupling, so what is still carried does no harm.
  DISTBENCH_FUNCTION void up(Index i, Index j, Index k, device::Carry<Real> carry) const {
    DISTBENCH_UNROLL
    for (int n = 0; n < Count; ++n) {
      carry[2 * n + 1] = multiply_add(coupling[n](i, j, k), carry[2 * n + 1], change[n](i, j, k));
      q[n](i, j, k) += carry[2 * n + 1];
    }
  }

  /// The least, with the scratch in a cache. A GPU has more columns under way than that may hold.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {(1 + 2 * Count) * sizeof(Real), 17 * Count};
  }
};

}  // namespace distbench::ocean
