#pragma once

// The grid as kernels see it. u lies on a cell's western face, v on its southern face, and
// vorticity on the corner between them. k counts down from the surface. Dry cells hold zero.

#include "device/view.hpp"

namespace distbench::ocean {

template <class Real>
struct Row {
  Real dx;
  Real per_dx;
  Real per_area;
  /// These four are on the row's southern edge.
  Real edge_dx;
  Real per_edge_dx;
  Real per_edge_area;
  Real coriolis;
  Real viscosity;
  /// Eastward stress over density.
  Real wind;
};

template <class Real>
struct Level {
  Real dz;
  Real per_dz;
  /// Over the distance to the centre of the level above. Zero at the surface.
  Real per_gap;
  /// The wind's acceleration here, for a unit stress.
  Real wind_share;
};

template <class Real>
struct Grid {
  const Row<Real>* rows;
  const Level<Real>* levels;
  Real dy;
  Real per_dy;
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
};

}  // namespace distbench::ocean
