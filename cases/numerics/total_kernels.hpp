#pragma once

#include "device/view.hpp"

namespace distbench {

/// Sums values in fixed point, wrapping around. That has no round-off of its own, so the difference
/// of two totals is exact, if it is under 128 and the values lie between 1/16 and 64.
template <class Real>
struct SumExactly {
  static constexpr const char* label = "sum_exactly";
  static constexpr double units_per_one = 0x1p56;
  using Value = Bits64;

  View<const Real> field;

  static DISTBENCH_FUNCTION Value combine(Value left, Value right) { return left + right; }

  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const {
    const double value = larger(smaller<double>(field(i, j, k), 64), -64.0);
    return static_cast<Bits64>(static_cast<Index>(value * units_per_one));
  }
};

}  // namespace distbench
