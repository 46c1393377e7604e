#pragma once

// The grid as kernels see it. u lies on a cell's western face, v on its southern face, and
// vorticity on the corner between them. k counts down from the surface. Dry cells hold zero.
// In a tripolar grid's cap, "east" and "north" mean along x and along y.

#include "device/view.hpp"

namespace distbench::ocean {

/// What is known of each column. A face's `gap` is between the centres on either side of it.
namespace metric {
enum Name {
  // On the western face, and on the southern one.
  width_x,
  width_y,
  per_width_x,
  per_width_y,
  gap_x,
  gap_y,
  per_gap_x,
  per_gap_y,
  /// Stress over density.
  wind_x,
  wind_y,
  // At the centre.
  per_area,
  viscosity_per_area,
  // At the corner.
  per_corner_area,
  corner_viscosity,
  coriolis,
  count
};
}  // namespace metric

template <class Real>
struct Level {
  Real dz;
  Real per_dz;
  /// Over the distance to the centre of the level below. Zero at the last.
  Real per_gap_below;
  /// The wind's acceleration here, for a unit stress.
  Real wind_share;
};

/// Unless `VariesAlongRows`, a row's first column stands for all, which saves most of the loads.
template <class Real, bool VariesAlongRows>
struct Metrics {
  /// The first one's column (0, 0). They all have one layout.
  const Real* __restrict__ origin;
  Index stride_y;
  Index stride_between;

  DISTBENCH_FUNCTION Real operator()(metric::Name name, Index i, Index j) const {
    return load_read_only(origin +
                          ((VariesAlongRows ? i : 0) + j * stride_y + name * stride_between));
  }
};

/// One if level k is among the first `levels`, and otherwise zero. A product, unlike a branch,
/// leaves a CPU's loop vectorised.
template <class Real>
DISTBENCH_FUNCTION Real within(Index k, Real levels) {
  return unit_step(levels - (Real(static_cast<int>(k)) + Real(0.5)));
}

/// Never -0, so that a dry cell has the same bits whether or not its launch skipped it.
template <class Real>
DISTBENCH_FUNCTION Real masked(Real mask, Real value) {
  return multiply_add(mask, value, Real(0));
}

/// A GPU's thread skips its own dry cell. A CPU skips dry patches, and masks what is left.
template <class Real>
DISTBENCH_FUNCTION bool skips(Index k, Real levels) {
  return device::team_size > 1 && Real(static_cast<int>(k)) >= levels;
}

/// Buoyancy is linear in temperature and salinity.
template <class Real>
struct Buoyancy {
  View<const Real> temperature;
  View<const Real> salinity;

  DISTBENCH_FUNCTION Real operator()(Index i, Index j, Index k) const {
    return multiply_add(Real(9.81 * 2e-4), temperature(i, j, k) - Real(4),
                        Real(-9.81 * 7.6e-4) * (salinity(i, j, k) - Real(35)));
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    temperature.prefetch(i, j, k);
    salinity.prefetch(i, j, k);
  }
};

}  // namespace distbench::ocean
