#pragma once

#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/column_kernels.hpp"

namespace distbench::ocean {

/// ∂p/∂z = b, summed from the surface. p is over the reference density.
template <class RealType>
struct HydrostaticPressure {
  using Real = RealType;
  static constexpr const char* label = "pressure";
  static constexpr int carried = 1;

  Grid<Real> grid;
  View<const Real> wet_levels;
  Buoyancy<Real> buoyancy;
  View<Real> pressure;

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> above) const {
    const Real half = Real(-0.5) * grid.levels[k].dz * buoyancy(i, j, k);
    const Real centre = above[0] + half;
    pressure(i, j, k) = centre;
    above[0] = centre + half;
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {3 * sizeof(Real), 8}; }
};

/// The velocity after a step of all but the free surface. The vector-invariant terms, viscosity and
/// wind go by AB2, and the pressure forwards, since the tracers then use the new velocity.
template <class Real>
struct StepMomentum {
  static constexpr const char* label = "momentum";

  Grid<Real> grid;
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

  [[nodiscard]] DISTBENCH_FUNCTION Real vorticity(Index i, Index j, Index k) const {
    const Real around =
        multiply_add(grid.rows[j - 1].dx, u(i, j - 1, k), -grid.rows[j].dx * u(i, j, k));
    return grid.rows[j].per_edge_area * multiply_add(grid.dy, v(i, j, k) - v(i - 1, j, k), around);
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
        multiply_add(grid.dy, east - west,
                     multiply_add(grid.rows[j + 1].edge_dx, north, -grid.rows[j].edge_dx * south));
    return multiply_add(Real(0.25), squares,
                        -grid.rows[j].viscosity * grid.rows[j].per_area * outflow);
  }

  /// w ∂q/∂z times a face's volume, where (i2, j2) is the face's other cell.
  [[nodiscard]] DISTBENCH_FUNCTION Real carried_down(const View<const Real>& q, Index i, Index j,
                                                     Index i2, Index j2, Index k) const {
    const Real top = w(i, j, k) + w(i2, j2, k);
    const Real bottom = w(i, j, k + 1) + w(i2, j2, k + 1);
    return Real(0.25) *
           multiply_add(top, q(i, j, k) - q(i, j, k - 1), bottom * (q(i, j, k + 1) - q(i, j, k)));
  }

  template <int Axis>
  DISTBENCH_FUNCTION void advance(Index i, Index j, Index k, Real now, Real tendency,
                                  Real pressure_force) const {
    const Real change = multiply_add(
        weight_now, tendency,
        multiply_add(weight_last, last_tendency[Axis](i, j, k), time_step * pressure_force));
    last_tendency[Axis](i, j, k) = tendency;
    next[Axis](i, j, k) = masked(within(k, open[Axis](i, j, 0)), now + change);
  }

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    if (skips(k, wet_levels(i, j, 0))) return;
    const Row<Real>& row = grid.rows[j];
    const Row<Real>& north = grid.rows[j + 1];
    const Real per_dz = grid.levels[k].per_dz;
    const Real spin = vorticity(i, j, k);
    const Real spin_north = vorticity(i, j + 1, k);
    const Real spin_east = vorticity(i + 1, j, k);
    const Real own_head = head(i, j, k);

    const Real turned_east = multiply_add(
        (row.coriolis + spin) * row.edge_dx, v(i - 1, j, k) + v(i, j, k),
        (north.coriolis + spin_north) * north.edge_dx * (v(i - 1, j + 1, k) + v(i, j + 1, k)));
    Real eastward =
        row.per_dx * multiply_add(Real(0.25), turned_east, head(i - 1, j, k) - own_head);
    eastward = multiply_add(
        grid.per_dy, multiply_add(row.viscosity, spin, -north.viscosity * spin_north), eastward);
    eastward = multiply_add(-row.per_area * per_dz, carried_down(u, i, j, i - 1, j, k), eastward);
    eastward += row.wind * grid.levels[k].wind_share;

    const Real turned_south =
        multiply_add(row.coriolis + spin, u(i, j - 1, k) + u(i, j, k),
                     (row.coriolis + spin_east) * (u(i + 1, j - 1, k) + u(i + 1, j, k)));
    Real northward =
        multiply_add(Real(-0.25), turned_south, grid.per_dy * (head(i, j - 1, k) - own_head));
    northward = multiply_add(row.viscosity * row.per_edge_dx, spin_east - spin, northward);
    northward =
        multiply_add(-row.per_edge_area * per_dz, carried_down(v, i, j, i, j - 1, k), northward);

    const Real own_pressure = pressure(i, j, k);
    const Real push_east = row.per_dx * (pressure(i - 1, j, k) - own_pressure);
    const Real push_north = grid.per_dy * (pressure(i, j - 1, k) - own_pressure);
    const Real own_v = v(i, j, k);
    advance<0>(i, j, k, u(i, j, k), eastward, push_east);
    advance<1>(i, j, k, own_v, northward, push_north);
  }

  /// With each vorticity and head counted once.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {10 * sizeof(Real), 85}; }
};

/// What the step so far does to the depth-summed flow, as a steady force for the substeps.
template <class RealType>
struct SumOverDepth {
  using Real = RealType;
  static constexpr const char* label = "depth_sums";
  static constexpr int carried = 2;

  Grid<Real> grid;
  View<const Real> wet_levels;
  View<const Real> velocity[2];
  View<const Real> old_flow[2];
  View<Real> force[2];
  Real per_time_step;

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> sums) const {
    sums[0] = multiply_add(grid.levels[k].dz, velocity[0](i, j, k), sums[0]);
    sums[1] = multiply_add(grid.levels[k].dz, velocity[1](i, j, k), sums[1]);
  }

  DISTBENCH_FUNCTION void turn(Index i, Index j, device::Carry<Real> sums) const {
    force[0](i, j, 0) = per_time_step * (sums[0] - old_flow[0](i, j, 0));
    force[1](i, j, 0) = per_time_step * (sums[1] - old_flow[1](i, j, 0));
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {2 * sizeof(Real), 4}; }
};

/// Shifts each column's velocity to the depth-summed flow that the substeps ended with, and makes
/// the volume transports, which are shifted to the substeps' mean flow.
template <class Real>
struct CorrectVelocity {
  static constexpr const char* label = "correct";

  Grid<Real> grid;
  View<const Real> open[2];
  View<const Real> predicted[2];
  View<const Real> final_shift[2];
  View<const Real> mean_shift[2];
  View<Real> velocity[2];
  View<Real> transport[2];

  template <int Axis>
  DISTBENCH_FUNCTION void correct(Index i, Index j, Index k, Real width) const {
    if (skips(k, open[Axis](i, j, 0))) return;
    const Real mask = within(k, open[Axis](i, j, 0));
    const Real speed = predicted[Axis](i, j, k);
    velocity[Axis](i, j, k) = masked(mask, speed + final_shift[Axis](i, j, 0));
    transport[Axis](i, j, k) =
        masked(mask, width * grid.levels[k].dz * (speed + mean_shift[Axis](i, j, 0)));
  }

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    correct<0>(i, j, k, grid.dy);
    correct<1>(i, j, k, grid.rows[j].edge_dx);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {6 * sizeof(Real), 6}; }
};

/// Raises the surface by what flows into its column, and finds the downward w that stretches all of
/// the column's cells alike. The tracers are carried by these very transports.
template <class RealType>
struct Continuity {
  using Real = RealType;
  static constexpr const char* label = "continuity";
  /// The outflow, from the surface down and then from the floor up; and the outflow per metre.
  static constexpr int carried = 2;

  Grid<Real> grid;
  View<const Real> wet_levels;
  View<const Real> per_depth;
  View<const Real> transport[2];
  View<Real> w;
  View<Real> surface;
  /// A cell's thickness over that at rest, when the step starts, and its change in the step.
  View<Real> stretch;
  View<Real> stretch_change;
  Real time_step;

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  [[nodiscard]] DISTBENCH_FUNCTION Real outflow(Index i, Index j, Index k) const {
    return (transport[0](i + 1, j, k) - transport[0](i, j, k)) +
           (transport[1](i, j + 1, k) - transport[1](i, j, k));
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> carry) const {
    carry[0] += outflow(i, j, k);
  }

  DISTBENCH_FUNCTION void turn(Index i, Index j, device::Carry<Real> carry) const {
    const Real rise = -time_step * grid.rows[j].per_area * carry[0];
    stretch(i, j, 0) = multiply_add(surface(i, j, 0), per_depth(i, j, 0), Real(1));
    stretch_change(i, j, 0) = rise * per_depth(i, j, 0);
    surface(i, j, 0) += rise;
    carry[1] = carry[0] * per_depth(i, j, 0);
    carry[0] = 0;
  }

  DISTBENCH_FUNCTION void up(Index i, Index j, Index k, device::Carry<Real> carry) const {
    const Real excess = multiply_add(-grid.levels[k].dz, carry[1], outflow(i, j, k));
    carry[0] = multiply_add(within(k, wet_levels(i, j, 0)), excess, carry[0]);
    // What is left at the surface is round-off, and nothing may cross it.
    w(i, j, k) = masked(k > 0 ? Real(1) : Real(0), carry[0]);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {3 * sizeof(Real), 7}; }
};

}  // namespace distbench::ocean
