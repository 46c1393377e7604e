#pragma once

// What changes the velocity and the buoyancy, apart from the pressure. Lengths are in cells.
//
// One kernel serves all four fields. They have the same strides, so a field's place on the grid is
// just `back`: the distance in memory to the cell behind its face, or 0 at the cells' centres.

#include "cases/numerics/eddy_kernels.hpp"

namespace distbench::nonhydrostatic {

template <class Real>
struct Carried {
  View<const Real> q;
  Velocity<Real> velocity;
  Index back;
  Real diffusivity;
  /// q gains `lift` times this field's value at k and at k - 1. It is q itself if there is no lift.
  View<const Real> lifter;
  Real lift;
};

/// Advection, diffusion and buoyancy.
template <class Real, class Scheme, class Update>
struct CarryFlow : Advect<Real, Scheme, Form::tuned, Update> {
  static constexpr bool needs_few_registers = Scheme::halo < 3 || sizeof(Real) == 4;

  Index back;
  Real diffusivity;
  View<const Real> lifter;
  Real lift;

  template <int Axis, class Pass = device::OnlyPass>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index i, Index j, Index k, Pass pass = {}) const {
    const Values<Real, 2 * Scheme::halo> cells = across_face<Scheme, Axis>(this->q, i, j, k);
    const View<const Real>& along = this->velocity.along[Axis];
    const Real speed = Real(0.5) * (along(i, j, k) + along(i - back, j, k));
    return multiply_add(speed, face_value_in<Scheme>(pass, cells, speed),
                        diffusivity * (cells.at[Scheme::halo - 1] - cells.at[Scheme::halo]));
  }

  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real outflow) const {
    this->update(i, j, k, this->q(i, j, k),
                 multiply_add(-lift, lifter(i, j, k) + lifter(i, j, k - 1), outflow));
  }

  /// A component is one of the velocity's three fields, and w lifts the buoyancy.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    const int read = back == 0 || lift != 0 ? 4 : 3;
    return {.bytes = double(read + this->update.values_moved(this->q.origin)) * sizeof(Real),
            .operations = 3.0 * (Scheme::template operations<Real> + 6) +
                          device::net_outflow_operations + 3 + Update::operations};
  }
};

template <class Real>
struct EddyViscosity {
  static constexpr const char* label = "eddy_viscosity";

  Velocity<Real> velocity;
  View<Real> viscosity;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    viscosity(i, j, k) = Real(smagorinsky_constant * smagorinsky_constant) *
                         StrainRate<Real>{velocity, {1, 1, 1}}(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {4 * sizeof(Real), StrainRate<Real>::operations + 1};
  }
};

template <class Real>
DISTBENCH_FUNCTION Real divergence(const Velocity<Real>& velocity, Index i, Index j, Index k) {
  const auto& [u, v, w] = velocity.along;
  return device::net_outflow(u(i, j, k), u(i + 1, j, k), v(i, j, k), v(i, j + 1, k), w(i, j, k),
                             w(i, j, k + 1));
}

struct FlowTotals {
  double squared_speed;
  double squared_divergence;
  /// A NaN counts as huge.
  double largest_divergence;
};

template <class Real>
struct MeasureFlow {
  static constexpr const char* label = "measure_flow";
  using Value = FlowTotals;

  Velocity<Real> velocity;

  static DISTBENCH_FUNCTION Value combine(Value left, Value right) {
    return {left.squared_speed + right.squared_speed,
            left.squared_divergence + right.squared_divergence,
            larger(left.largest_divergence, right.largest_divergence)};
  }

  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const {
    double squared_speed = 0;
    for (const View<const Real>& component : velocity.along) {
      squared_speed += double(component(i, j, k)) * component(i, j, k);
    }
    const double outflow = divergence(velocity, i, j, k);
    const double size = smaller(larger(outflow, -outflow), 1e100);
    return {squared_speed, size * size, size};
  }
};

}  // namespace distbench::nonhydrostatic
