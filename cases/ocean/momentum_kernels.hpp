#pragma once

#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/corner_kernels.hpp"

namespace distbench::ocean {

/// The velocity after a step of all but the free surface. The vector-invariant terms, viscosity and
/// wind go by AB2, and the pressure forwards, since the tracers then use the new velocity.
template <class RealType, bool VariesAlongRows>
struct StepMomentum {
  using Real = RealType;
  static constexpr const char* label = "momentum";
  static constexpr bool has_many_operands = true;
  /// A corner's terms: twice the vortex force along x and against y, each times a gap; the viscous
  /// stress; and the head of the cell to its south-west.
  enum { turned_x, turned_y, stress, head_behind, shared };

  const Level<Real>* __restrict__ layers;
  Metrics<Real, VariesAlongRows> at;
  View<const Real> wet_levels;
  View<const Real> open[2];
  View<const Real> u;
  View<const Real> v;
  /// The volume that sinks through a cell's top in a second.
  View<const Real> w;
  View<const Real> pressure;
  View<Real> last_tendency[2];
  View<Real> next[2];
  Real time_step;
  /// Each holds the time step.
  Real weight_now;
  Real weight_last;

  /// The volume that crosses a cell's western or southern face in a second, for each metre down.
  [[nodiscard]] DISTBENCH_FUNCTION Real flow_x(Index i, Index j, Index k) const {
    return at(metric::width_x, i, j) * u(i, j, k);
  }
  [[nodiscard]] DISTBENCH_FUNCTION Real flow_y(Index i, Index j, Index k) const {
    return at(metric::width_y, i, j) * v(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION Real vorticity(Index i, Index j, Index k) const {
    Real around = at(metric::gap_y, i, j) * v(i, j, k);
    around = multiply_add(-at(metric::gap_y, i - 1, j), v(i - 1, j, k), around);
    around = multiply_add(at(metric::gap_x, i, j - 1), u(i, j - 1, k), around);
    around = multiply_add(-at(metric::gap_x, i, j), u(i, j, k), around);
    return at(metric::per_corner_area, i, j) * around;
  }

  /// Kinetic energy, less viscosity times divergence. Its gradient is a force.
  [[nodiscard]] DISTBENCH_FUNCTION Real head(Index i, Index j, Index k) const {
    const Real west = u(i, j, k);
    const Real east = u(i + 1, j, k);
    const Real south = v(i, j, k);
    const Real north = v(i, j + 1, k);
    const Real squares =
        multiply_add(west, west, east * east) + multiply_add(south, south, north * north);
    const Real outflow =
        (flow_x(i + 1, j, k) - flow_x(i, j, k)) + (flow_y(i, j + 1, k) - flow_y(i, j, k));
    return multiply_add(Real(0.25), squares, -at(metric::viscosity_per_area, i, j) * outflow);
  }

  /// 4 w ∂q/∂z times a face's volume, where (i2, j2) is the face's other cell.
  [[nodiscard]] DISTBENCH_FUNCTION Real carried_down(const View<const Real>& q, Index i, Index j,
                                                     Index i2, Index j2, Index k) const {
    const Real top = w(i, j, k) + w(i2, j2, k);
    const Real bottom = w(i, j, k + 1) + w(i2, j2, k + 1);
    return multiply_add(top, q(i, j, k) - q(i, j, k - 1), bottom * (q(i, j, k + 1) - q(i, j, k)));
  }

  DISTBENCH_FUNCTION void corner(Index i, Index j, Index k, device::Carry<Real> terms) const {
    const Real spin = vorticity(i, j, k);
    const Real whole_spin = at(metric::coriolis, i, j) + spin;
    const Real own_head = head(i - 1, j - 1, k);
    const Real across_x = flow_y(i - 1, j, k) + flow_y(i, j, k);
    const Real across_y = flow_x(i, j - 1, k) + flow_x(i, j, k);
    terms[stress] = at(metric::corner_viscosity, i, j) * spin;
    terms[turned_x] = whole_spin * across_x;
    terms[turned_y] = whole_spin * across_y;
    terms[head_behind] = own_head;
  }

  /// The face runs from the cell's first corner to the one that lies `x` and `y` further on.
  template <int Axis>
  DISTBENCH_FUNCTION void face(Index i, Index j, Index k, device::Corners<Real> corners) const {
    constexpr int x = Axis;
    constexpr int y = 1 - Axis;
    const View<const Real>& velocity = Axis == 0 ? u : v;
    const Real per_gap = at(Axis == 0 ? metric::per_gap_x : metric::per_gap_y, i, j);
    const Real per_width = at(Axis == 0 ? metric::per_width_x : metric::per_width_y, i, j);
    const Real wind = at(Axis == 0 ? metric::wind_x : metric::wind_y, i, j);
    const Real turned = Axis == 0 ? corners(turned_x, 0, 0) + corners(turned_x, x, y)
                                  : -(corners(turned_y, 0, 0) + corners(turned_y, x, y));
    const Real friction = corners(stress, x, 0) - corners(stress, 0, y);

    const Real carried = multiply_add(-per_width * layers[k].per_dz,
                                      carried_down(velocity, i, j, i - y, j - x, k), turned);
    const Real work =
        multiply_add(Real(0.25), carried, corners(head_behind, x, y) - corners(head_behind, 1, 1));
    const Real tendency =
        multiply_add(per_gap, work, multiply_add(per_width, friction, wind * layers[k].wind_share));
    const Real push = time_step * per_gap * (pressure(i - y, j - x, k) - pressure(i, j, k));
    const Real change = multiply_add(weight_now, tendency,
                                     multiply_add(weight_last, last_tendency[Axis](i, j, k), push));
    const Real moved = masked(within(k, open[Axis](i, j, 0)), velocity(i, j, k) + change);
    last_tendency[Axis](i, j, k) = tendency;
    next[Axis](i, j, k) = moved;
  }

  [[nodiscard]] DISTBENCH_FUNCTION bool is_idle(Index i, Index j, Index k) const {
    return skips(k, wet_levels(i, j, 0));
  }

  template <int Part>
  DISTBENCH_FUNCTION void prefetch_for(Index i, Index j, Index k) const {
    if constexpr (Part == 0) w.prefetch(i, j, k + 1);
    if constexpr (Part == 1) pressure.prefetch(i, j, k);
    if constexpr (Part < 2) {
      last_tendency[Part].prefetch(i, j, k);
      next[Part].prefetch(i, j, k);
    } else {
      u.prefetch(i, j, k + 1);
      v.prefetch(i, j, k + 1);
    }
  }

  /// With each corner counted once.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {10 * sizeof(Real), 85}; }
};

}  // namespace distbench::ocean
