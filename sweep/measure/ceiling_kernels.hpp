#pragma once

#include "device/view.hpp"

namespace distbench {

struct CopyValues {
  static constexpr const char* label = "copy_ceiling";

  View<const double> from;
  View<double> to;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    to(i, j, k) = from(i, j, k);
  }
};

struct CopyValuesAhead : CopyValues {
  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    from.prefetch(i, j, k);
    to.prefetch(i, j, k);
  }
};

/// With diffusion's own means, so that those cannot take it past its ceiling.
struct CopyValuesInPairs : CopyValues {
  static constexpr bool pairs_planes = true;
};

/// Nothing but multiply-adds, in enough independent chains to hide their latency.
template <class Real>
struct MultiplyAdds {
  static constexpr const char* label = "fma_ceiling";
  static constexpr int chains = 12;
  static constexpr int rounds = 64;
  /// With those that start the chains and add them up.
  static constexpr int operations = 2 * chains * (rounds + 2);

  View<Real> values;
  /// Not a constant, or the compiler would do the sums.
  Real half;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    Real chain[chains];
    Real total = values(i, j, k);
    DISTBENCH_UNROLL
    for (Real& link : chain) link = total = multiply_add(total, half, Real(1));
    DISTBENCH_UNROLL
    for (int round = 0; round < rounds; ++round) {
      DISTBENCH_UNROLL
      for (Real& link : chain) link = multiply_add(link, half, half);
    }
    DISTBENCH_UNROLL
    for (const Real link : chain) total = multiply_add(total, half, link);
    values(i, j, k) = total;
  }
};

/// Values that differ, so that memory which compresses or merges pages cannot look faster.
struct WriteRamp {
  static constexpr const char* label = "write_ramp";

  View<double> values;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    values(i, j, k) = 1e-3 * static_cast<double>(1 + i + j * values.stride_y + k * values.stride_z);
  }
};

}  // namespace distbench
