#pragma once

// Backward Euler for ∂q/∂t = ∂/∂z (κ ∂q/∂z), by Thomas's algorithm, in a form that needs no
// scratch. Going down, a cell and all above it act as one body, of thickness m and value y:
//
//   m = dz + (c m)_above,    y = q + (c m)_above / m (y_above - q),    c = b / (m + b),
//
// where b is κ Δt at the cell's floor, over the distance between the centres. Going up, the new q
// is y + c (q_below - y). So nothing changes where nothing mixes, and every field has the same c.

#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/column_kernels.hpp"

namespace distbench::ocean {

/// Finds each cell's coupling c, with κ = κ0 / (1 + 5 Ri)². The Richardson number Ri is N² over the
/// shear squared, and at least zero.
template <class RealType>
struct MixingRates {
  using Real = RealType;
  static constexpr const char* label = "mixing_rates";
  static constexpr int carried = 1;

  const Level<Real>* layers;
  View<const Real> wet_levels;
  Buoyancy<Real> buoyancy;
  View<const Real> u;
  View<const Real> v;
  View<Real> coupling;
  Real kappa_times_step;

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  [[nodiscard]] DISTBENCH_FUNCTION Real rate_below(Index i, Index j, Index k) const {
    const Real per_gap = layers[k].per_gap_below;
    const Real du = (u(i, j, k) - u(i, j, k + 1)) + (u(i + 1, j, k) - u(i + 1, j, k + 1));
    const Real dv = (v(i, j, k) - v(i, j, k + 1)) + (v(i, j + 1, k) - v(i, j + 1, k + 1));
    const Real shear = Real(0.25) * per_gap * multiply_add(du, du, dv * dv);
    const Real lighter = buoyancy(i, j, k) - buoyancy(i, j, k + 1);
    // Water that is unstable mixes at the full rate, even with no shear.
    const Real drive = shear + larger(-lighter, Real(0));
    const Real share =
        drive / (multiply_add(Real(5), larger(lighter, Real(0)), drive) + Real(1e-20));
    return kappa_times_step * per_gap * share * share;
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> above) const {
    const Real rate = rate_below(i, j, k);
    const Real thickness = layers[k].dz + above[0];
    const Real own = rate / (thickness + rate);
    coupling(i, j, k) = own;
    above[0] = own * thickness;
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    buoyancy.prefetch(i, j, k + 1);
    u.prefetch(i, j, k + 1);
    v.prefetch(i, j + 1, k + 1);
    coupling.prefetch(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {5 * sizeof(Real), 28}; }
};

/// Mixes Count fields at once.
template <class RealType, int Count>
struct MixColumns {
  using Real = RealType;
  static constexpr const char* label = "mix";
  /// Each field's y, and then its new value; and c m.
  static constexpr int carried = Count + 1;

  const Level<Real>* layers;
  View<const Real> wet_levels;
  View<const Real> coupling;
  View<const Real> open[Count];
  View<Real> q[Count];

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> carry) const {
    const Real thickness = layers[k].dz + carry[Count];
    const Real share = quick_quotient(carry[Count], thickness);
    carry[Count] = coupling(i, j, k) * thickness;
    DISTBENCH_UNROLL
    for (int n = 0; n < Count; ++n) {
      const Real own = q[n](i, j, k);
      q[n](i, j, k) = carry[n] =
          multiply_add(share * within(k, open[n](i, j, 0)), carry[n] - own, own);
    }
  }

  DISTBENCH_FUNCTION void up(Index i, Index j, Index k, device::Carry<Real> carry) const {
    const Real share = coupling(i, j, k);
    DISTBENCH_UNROLL
    for (int n = 0; n < Count; ++n) {
      const Real own = q[n](i, j, k);
      q[n](i, j, k) = carry[n] =
          multiply_add(share * within(k + 1, open[n](i, j, 0)), carry[n] - own, own);
    }
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    coupling.prefetch(i, j, k);
    DISTBENCH_UNROLL
    for (int n = 0; n < Count; ++n) q[n].prefetch(i, j, k);
  }

  /// With the way up in a cache. A GPU has more columns under way than that may hold.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {(1 + 2 * Count) * sizeof(Real), 3 + 6 * Count};
  }
};

}  // namespace distbench::ocean
