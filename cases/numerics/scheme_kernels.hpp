#pragma once

// Schemes give a field's value at a face from the means of the `halo` cells on each side of it.
// `operations` counts the arithmetic of one value in the tuned form, with a multiply-add as two.

#include "device/patterns/flux_kernels.hpp"

namespace distbench {

/// `plain` is the textbook's way: the tests' reference, and the benchmark's baseline.
enum class Form { tuned, plain };

template <class Real, int Count>
struct Values {
  Real at[Count];
};

/// A scheme may have its tuned form in two halves, with this many values between them.
template <class Scheme>
inline constexpr int carried_by = 0;
template <class Scheme>
requires(Scheme::carried > 0) inline constexpr int carried_by<Scheme> = Scheme::carried;

/// A face's value, for a flux that can be found in two passes. The first returns nothing of use.
template <class Scheme, Form form = Form::tuned, class Real, int Count>
DISTBENCH_FUNCTION Real face_value_in(device::OnlyPass /*pass*/, const Values<Real, Count>& cells,
                                      Real speed) {
  return Scheme::template face_value<form>(cells, speed);
}

template <class Scheme, Form = Form::tuned, class Real, int Count>
DISTBENCH_FUNCTION Real face_value_in(device::FirstPass<Real> pass,
                                      const Values<Real, Count>& cells, Real speed) {
  const Values<Real, Scheme::carried> half = Scheme::first_half(cells, speed);
  DISTBENCH_UNROLL
  for (int n = 0; n < Scheme::carried; ++n) pass.carry[n] = half.at[n];
  return Real(0);
}

template <class Scheme, Form = Form::tuned, class Real, int Count>
DISTBENCH_FUNCTION Real face_value_in(device::SecondPass<Real> pass,
                                      const Values<Real, Count>& /*cells*/, Real /*speed*/) {
  Values<Real, Scheme::carried> half;
  DISTBENCH_UNROLL
  for (int n = 0; n < Scheme::carried; ++n) half.at[n] = pass.carry[n];
  return Scheme::second_half(half);
}

struct Centered2 {
  static constexpr int halo = 1;
  template <class Real>
  static constexpr int operations = 2;

  template <Form, class Real>
  static DISTBENCH_FUNCTION Real face_value(const Values<Real, 2>& q, Real /*velocity*/) {
    return Real(0.5) * (q.at[0] + q.at[1]);
  }
};

/// All cells but the furthest downwind, in the direction of the flow. Selecting them first takes
/// one reconstruction for either sign, and no branch.
template <class Real, int Count>
DISTBENCH_FUNCTION Values<Real, Count - 1> along_flow(const Values<Real, Count>& q, Real velocity) {
  Values<Real, Count - 1> cells;
  const bool forwards = velocity > Real(0);
  DISTBENCH_UNROLL
  for (int n = 0; n < Count - 1; ++n) {
    const Real ahead = q.at[n];
    const Real behind = q.at[Count - 1 - n];
    cells.at[n] = forwards ? ahead : behind;
  }
  return cells;
}

struct Upwind3 {
  static constexpr int halo = 2;
  template <class Real>
  static constexpr int operations = 6;

  template <Form, class Real>
  static DISTBENCH_FUNCTION Real face_value(const Values<Real, 4>& values, Real velocity) {
    const Values<Real, 3> q = along_flow(values, velocity);
    return multiply_add(Real(1.0 / 3), q.at[2] - q.at[1],
                        multiply_add(Real(1.0 / 6), q.at[1] - q.at[0], q.at[1]));
  }
};

}  // namespace distbench
