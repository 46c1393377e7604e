#pragma once

// One stage of flux-form advection. Velocities lie on the cells' lower faces, and are in cells per
// unit of time, so a flux is a velocity times a face value.

#include "cases/numerics/weno_kernels.hpp"
#include "device/patterns/flux_kernels.hpp"

namespace distbench {

template <class Real>
struct Velocity {
  View<const Real> along[3];
};

/// The cells that a scheme reads for the lower face of cell (i, j, k) along an axis.
template <class Scheme, int Axis, class Real>
DISTBENCH_FUNCTION Values<Real, 2 * Scheme::halo> across_face(const View<const Real>& q, Index i,
                                                              Index j, Index k) {
  Values<Real, 2 * Scheme::halo> cells;
  DISTBENCH_UNROLL
  for (int n = 0; n < 2 * Scheme::halo; ++n) {
    const int shift = n - Scheme::halo;
    cells.at[n] =
        q(i + (Axis == 0 ? shift : 0), j + (Axis == 1 ? shift : 0), k + (Axis == 2 ? shift : 0));
  }
  return cells;
}

/// The value of q on that face. Only the sign of the speed through it matters.
template <class Scheme, int Axis, class Real>
DISTBENCH_FUNCTION Real face_value(const View<const Real>& q, Index i, Index j, Index k,
                                   Real speed) {
  return Scheme::template face_value<Form::tuned>(across_face<Scheme, Axis>(q, i, j, k), speed);
}

/// A Runge-Kutta stage in Shu and Osher's form: `weight` of the way from `base` to an Euler step
/// from q. Written as a change to `base`, so that rounding the weight cannot gain or lose tracer.
template <class Real>
struct BlendedEuler {
  static constexpr int operations = 5;

  /// It may be q, or `next`.
  View<Real> base;
  View<Real> next;
  Real weight;
  Real time_step;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k, Real q, Real outflow) const {
    const Real start = base(i, j, k);
    next(i, j, k) = multiply_add(weight, multiply_add(-time_step, outflow, q - start), start);
  }

  /// Adds an outflow that the stage left out.
  static constexpr int values_moved_by_add = 2;
  DISTBENCH_FUNCTION void add(Index i, Index j, Index k, Real outflow) const {
    next(i, j, k) = multiply_add(-weight * time_step, outflow, next(i, j, k));
  }

  DISTBENCH_FUNCTION void prefetch_input(Index i, Index j, Index k) const {
    base.prefetch(i, j, k);
  }

  /// Those read or written for a cell, besides q and the velocity.
  [[nodiscard]] DISTBENCH_FUNCTION int values_moved(const Real* q) const {
    return base.origin == q ? 1 : 2;
  }
};

/// A step from this outflow and the last, which it replaces.
template <class Real>
struct TwoLevelStep {
  static constexpr int operations = 4;

  View<Real> last_outflow;
  View<Real> next;
  /// Each holds the time step.
  Real weight_now;
  Real weight_last;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k, Real q, Real outflow) const {
    next(i, j, k) = q - multiply_add(weight_now, outflow, weight_last * last_outflow(i, j, k));
    last_outflow(i, j, k) = outflow;
  }

  static constexpr int values_moved_by_add = 4;
  DISTBENCH_FUNCTION void add(Index i, Index j, Index k, Real outflow) const {
    next(i, j, k) = multiply_add(-weight_now, outflow, next(i, j, k));
    last_outflow(i, j, k) += outflow;
  }

  DISTBENCH_FUNCTION void prefetch_input(Index i, Index j, Index k) const {
    last_outflow.prefetch(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION int values_moved(const Real* /*q*/) const { return 3; }
};

template <class RealType, class Scheme, Form form, class Update>
struct Advect {
  using Real = RealType;
  static constexpr const char* label = "advect";
  static constexpr bool needs_few_registers = Scheme::halo <= 3;
  static constexpr int carried = form == Form::tuned ? carried_by<Scheme> : 0;

  View<const Real> q;
  Velocity<Real> velocity;
  Update update;

  template <int Axis, class Pass = device::OnlyPass>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index i, Index j, Index k, Pass pass = {}) const {
    const Values<Real, 2 * Scheme::halo> cells = across_face<Scheme, Axis>(q, i, j, k);
    const Real speed = velocity.along[Axis](i, j, k);
    return speed * face_value_in<Scheme, form>(pass, cells, speed);
  }

  /// What a row reads or writes for the first time, shared out among the three directions.
  template <int Axis>
  DISTBENCH_FUNCTION void prefetch_for(Index i, Index j, Index k) const {
    velocity.along[Axis].prefetch(i, j + (Axis == 1 ? 1 : 0), k + (Axis == 2 ? 1 : 0));
    if constexpr (Axis == 0) update.prefetch_input(i, j, k);
    if constexpr (Axis == 1) update.next.prefetch(i, j, k);
    if constexpr (Axis == 2) q.prefetch(i, j, k + Scheme::halo);
  }

  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real outflow) const {
    update(i, j, k, q(i, j, k), outflow);
  }

  /// The least, which is three tuned faces whatever the form.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {.bytes = (4.0 + update.values_moved(q.origin)) * sizeof(Real),
            .operations = 3.0 * (Scheme::template operations<Real> + 1) +
                          device::net_outflow_operations + Update::operations};
  }
};

}  // namespace distbench
