#pragma once

#include <distbench/kernel.hpp>

template <class Real>
struct Shift {
  static constexpr const char* label = "shift";

  distbench::View<const Real> from;
  distbench::View<Real> to;

  DISTBENCH_FUNCTION void operator()(distbench::Index i, distbench::Index j,
                                     distbench::Index k) const {
    const Real value = distbench::multiply_add(from(i - 1, j, k), Real(1), Real(0));
    to(i, j, k) = distbench::smaller(distbench::larger(value, Real(0)), Real(1000));
  }

  [[nodiscard]] DISTBENCH_FUNCTION distbench::CellCost cost() const {
    return {.bytes = 2 * sizeof(Real), .operations = 4};
  }
};
