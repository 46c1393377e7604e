#pragma once

// Smagorinsky's closure: νₑ = (C Δ)² |S|, where |S|² = 2 SᵢⱼSᵢⱼ. Lengths are in cells.

#include "cases/numerics/advection_kernels.hpp"

namespace distbench::nonhydrostatic {

/// Lilly's value, for isotropic turbulence.
inline constexpr double smagorinsky_constant = 0.16;

template <class Real>
struct EddyViscosity {
  static constexpr const char* label = "eddy_viscosity";

  Velocity<Real> velocity;
  View<Real> viscosity;

  template <int Component, int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real rise(Index i, Index j, Index k) const {
    const View<const Real>& field = velocity.along[Component];
    return field(i, j, k) -
           field(i - (Axis == 0 ? 1 : 0), j - (Axis == 1 ? 1 : 0), k - (Axis == 2 ? 1 : 0));
  }

  /// Four times the mean square of the shear, on the cell's four edges across axes A < B.
  template <int A, int B>
  [[nodiscard]] DISTBENCH_FUNCTION Real squared_shears(Index i, Index j, Index k) const {
    Real sum = 0;
    DISTBENCH_UNROLL
    for (int edge = 0; edge < 4; ++edge) {
      const Index x = i + (A == 0 ? edge % 2 : 0);
      const Index y = j + (A == 1 ? edge % 2 : 0) + (B == 1 ? edge / 2 : 0);
      const Index z = k + (B == 2 ? edge / 2 : 0);
      const Real shear = rise<A, B>(x, y, z) + rise<B, A>(x, y, z);
      sum = multiply_add(shear, shear, sum);
    }
    return sum;
  }

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    const Real x = rise<0, 0>(i + 1, j, k);
    const Real y = rise<1, 1>(i, j + 1, k);
    const Real z = rise<2, 2>(i, j, k + 1);
    const Real stretches = multiply_add(x, x, multiply_add(y, y, z * z));
    const Real shears = squared_shears<0, 1>(i, j, k) + squared_shears<0, 2>(i, j, k) +
                        squared_shears<1, 2>(i, j, k);
    viscosity(i, j, k) = Real(smagorinsky_constant * smagorinsky_constant) *
                         square_root(multiply_add(Real(2), stretches, Real(0.25) * shears));
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {4 * sizeof(Real), 75}; }
};

/// Adds the eddies' stress on one field to a stage. flow_kernels.hpp says what `back` is.
template <class RealType, class Update>
struct EddyStress {
  using Real = RealType;
  static constexpr const char* label = "eddy_stress";

  View<const Real> q;
  Velocity<Real> velocity;
  Index back;
  View<const Real> viscosity;
  /// For each axis, how far back in memory lie the four viscosities around a flux's place.
  Index around[3][4];
  /// The rise from cell to cell in z of the profile that q departs from.
  Real background_rise;
  Update update;

  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index i, Index j, Index k) const {
    const View<const Real>& along = velocity.along[Axis];
    Real strain = (q(i, j, k) -
                   q(i - (Axis == 0 ? 1 : 0), j - (Axis == 1 ? 1 : 0), k - (Axis == 2 ? 1 : 0))) +
                  (along(i, j, k) - along(i - back, j, k));
    if constexpr (Axis == 2) strain += background_rise;
    const Real sum = (viscosity(i - around[Axis][0], j, k) + viscosity(i - around[Axis][1], j, k)) +
                     (viscosity(i - around[Axis][2], j, k) + viscosity(i - around[Axis][3], j, k));
    return Real(-0.25) * sum * strain;
  }

  template <int Axis>
  DISTBENCH_FUNCTION void prefetch_for(Index i, Index j, Index k) const {
    velocity.along[Axis].prefetch(i, j, k + 1);
    if constexpr (Axis == 0) update.next.prefetch(i, j, k);
    if constexpr (Axis == 1) viscosity.prefetch(i, j, k + 1);
  }

  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real outflow) const {
    update.add(i, j, k, outflow);
  }

  /// The buoyancy needs no velocity.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {double((back == 0 ? 2 : 4) + Update::values_moved_by_add) * sizeof(Real), 32};
  }
};

}  // namespace distbench::nonhydrostatic
