#pragma once

#include "device/view.hpp"

namespace distbench {

inline constexpr int wave_count = 3;

/// mean + the sum over waves of amplitude * X(i) * Y(j) * Z(k), from tables of X, Y and Z. The
/// tables come from global indices, so each cell has the same bits under any partition.
struct WaveSum {
  /// Indexed by (cell, wave, 0).
  View<const double> along_x;
  View<const double> along_y;
  View<const double> along_z;
  double mean;
  double amplitudes[wave_count];

  DISTBENCH_FUNCTION double operator()(Index i, Index j, Index k) const {
    double value = mean;
    for (int wave = 0; wave < wave_count; ++wave) {
      value += amplitudes[wave] * along_z(k, wave, 0) * along_y(j, wave, 0) * along_x(i, wave, 0);
    }
    return value;
  }
};

template <class Real>
struct WriteWaves {
  static constexpr const char* label = "write_waves";

  View<Real> field;
  WaveSum waves;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    field(i, j, k) = static_cast<Real>(waves(i, j, k));
  }
};

/// The largest difference, where a NaN counts as huge.
template <class Real>
struct CompareWithWaves {
  static constexpr const char* label = "compare_with_waves";
  using Value = double;

  View<const Real> field;
  WaveSum waves;

  static DISTBENCH_FUNCTION Value combine(Value left, Value right) { return larger(left, right); }

  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const {
    const double difference = field(i, j, k) - waves(i, j, k);
    return smaller(larger(difference, -difference), 1e300);
  }
};

}  // namespace distbench
