#pragma once

// Advection and eddy viscosity. One kernel carries every field of both models: the fields have the
// same strides, so a field's place on the grid is just the distance in memory to the cell behind.

#include <distbench/schemes.hpp>

#include "cases/atmosphere/kernels/profile_kernels.hpp"

namespace distbench::atmosphere {

/// next = keeps base + blend (q - base) - time_step outflow, where the outflow is for each unit.
/// That is a stage of either model's Runge-Kutta scheme, or with no base a tendency.
template <class Real>
struct StageUpdate {
  static constexpr int operations = 7;
  static constexpr int values_moved_by_add = 2;

  /// It may be q, or `next`.
  View<Real> base;
  View<Real> next;
  /// One profile, for the field's own levels.
  View<const Real> per_units;
  Real keeps;
  Real blend;
  Real time_step;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k, Real q, Real outflow) const {
    const Real start = base(i, j, k);
    const Real change = multiply_add(-time_step * per_units(k, 0, 0), outflow, blend * (q - start));
    next(i, j, k) = multiply_add(keeps, start, change);
  }

  DISTBENCH_FUNCTION void add(Index i, Index j, Index k, Real outflow) const {
    next(i, j, k) = multiply_add(-time_step * per_units(k, 0, 0), outflow, next(i, j, k));
  }
};

template <class Real>
struct Carried {
  /// For each kilogram.
  View<const Real> q;
  /// The velocity, or the momentum, which a carrier's profile makes a flux of mass.
  Velocity<Real> flow;
  Index back;
  /// One for w, and otherwise zero.
  Index levels_back;
  Profiles<Real> profiles;
  StageUpdate<Real> update;
  /// The share of the upwind cell's value in a centred scheme's.
  Real upwinding;
};

template <class RealType, class Scheme>
struct CarryAir : Carried<RealType> {
  using Real = RealType;
  static constexpr const char* label = "advect";
  static constexpr bool needs_few_registers = Scheme::halo < 3;

  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index i, Index j, Index k) const {
    constexpr auto carrier = static_cast<Profile>(static_cast<int>(Profile::carrier_x) + Axis);
    const View<const Real>& along = this->flow.along[Axis];
    const Real mass =
        multiply_add(this->profiles(carrier, k), along(i, j, k),
                     this->profiles(carrier, k - this->levels_back) * along(i - this->back, j, k));
    const Real flux = mass * face_value<Scheme, Axis>(this->q, i, j, k, mass);
    if constexpr (Scheme::halo > 1) return flux;
    const auto sides = across_face<Centered2, Axis>(this->q, i, j, k);
    return multiply_add(Real(0.5) * this->upwinding * larger(mass, -mass),
                        sides.at[0] - sides.at[1], flux);
  }

  template <int Axis>
  DISTBENCH_FUNCTION void prefetch_for(Index i, Index j, Index k) const {
    this->flow.along[Axis].prefetch(i, j + (Axis == 1 ? 1 : 0), k + (Axis == 2 ? 1 : 0));
    if constexpr (Axis == 0) this->update.base.prefetch(i, j, k);
    if constexpr (Axis == 1) this->update.next.prefetch(i, j, k);
    if constexpr (Axis == 2) this->q.prefetch(i, j, k + Scheme::halo);
  }

  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real outflow) const {
    this->update(i, j, k, this->q(i, j, k), outflow);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    int values = this->update.base.origin == this->q.origin ? 5 : 6;
    for (const View<const Real>& along : this->flow.along) {
      values -= along.origin == this->q.origin ? 1 : 0;
    }
    return {double(values) * sizeof(Real),
            3.0 * (Scheme::template operations<Real> + 4) + 5 + StageUpdate<Real>::operations};
  }
};

/// ρ ν, where ν is a constant and Smagorinsky's, up to what an explicit step can take.
template <class Real>
struct DynamicViscosity {
  static constexpr const char* label = "eddy_viscosity";

  StrainRate<Real> strain_rate;
  View<Real> viscosity;
  Profiles<Real> profiles;
  Real squared_length;
  Real constant;
  Real limit;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    viscosity(i, j, k) =
        profiles(Profile::density, k) *
        smaller(limit, multiply_add(squared_length, strain_rate(i, j, k), constant));
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {4 * sizeof(Real), StrainRate<Real>::operations + 31};
  }
};

}  // namespace distbench::atmosphere
