#pragma once

// The sums over depth, and the correction that joins the levels to the free surface.

#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/column_kernels.hpp"

namespace distbench::ocean {

/// ∂p/∂z = b, summed from the surface. p is over the reference density.
template <class RealType>
struct HydrostaticPressure {
  using Real = RealType;
  static constexpr const char* label = "pressure";
  static constexpr int carried = 1;

  const Level<Real>* layers;
  View<const Real> wet_levels;
  Buoyancy<Real> buoyancy;
  View<Real> pressure;

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> above) const {
    const Real half = Real(-0.5) * layers[k].dz * buoyancy(i, j, k);
    const Real centre = above[0] + half;
    pressure(i, j, k) = centre;
    above[0] = centre + half;
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    buoyancy.prefetch(i, j, k);
    pressure.prefetch(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {3 * sizeof(Real), 8}; }
};

/// What the step so far does to the depth-summed flow, as a steady force for the substeps.
template <class RealType>
struct SumOverDepth {
  using Real = RealType;
  static constexpr const char* label = "depth_sums";
  static constexpr int carried = 2;

  const Level<Real>* layers;
  View<const Real> wet_levels;
  View<const Real> width[2];
  View<const Real> velocity[2];
  View<const Real> old_flow[2];
  View<Real> force[2];
  Real per_time_step;

  [[nodiscard]] DISTBENCH_FUNCTION Real levels(Index i, Index j) const {
    return wet_levels(i, j, 0);
  }

  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> sums) const {
    sums[0] = multiply_add(layers[k].dz, velocity[0](i, j, k), sums[0]);
    sums[1] = multiply_add(layers[k].dz, velocity[1](i, j, k), sums[1]);
  }

  DISTBENCH_FUNCTION void turn(Index i, Index j, device::Carry<Real> sums) const {
    force[0](i, j, 0) =
        per_time_step * multiply_add(sums[0], width[0](i, j, 0), -old_flow[0](i, j, 0));
    force[1](i, j, 0) =
        per_time_step * multiply_add(sums[1], width[1](i, j, 0), -old_flow[1](i, j, 0));
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    velocity[0].prefetch(i, j, k);
    velocity[1].prefetch(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {2 * sizeof(Real), 4}; }
};

/// Shifts each column's velocity to the depth-summed flow that the substeps ended with, and makes
/// the volume transports, which are shifted to the substeps' mean flow.
template <class Real>
struct CorrectVelocity {
  static constexpr const char* label = "correct";

  const Level<Real>* layers;
  View<const Real> open[2];
  View<const Real> width[2];
  View<const Real> final_shift[2];
  View<const Real> mean_shift[2];
  View<Real> velocity[2];
  /// They hold the predicted velocity until this replaces it.
  View<Real> transport[2];

  template <int Axis>
  DISTBENCH_FUNCTION void correct(Index i, Index j, Index k) const {
    if (skips(k, open[Axis](i, j, 0))) return;
    const Real mask = within(k, open[Axis](i, j, 0));
    const Real speed = transport[Axis](i, j, k);
    velocity[Axis](i, j, k) = masked(mask, speed + final_shift[Axis](i, j, 0));
    transport[Axis](i, j, k) =
        masked(mask, width[Axis](i, j, 0) * layers[k].dz * (speed + mean_shift[Axis](i, j, 0)));
  }

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    correct<0>(i, j, k);
    correct<1>(i, j, k);
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    velocity[0].prefetch(i, j, k);
    velocity[1].prefetch(i, j, k);
    transport[0].prefetch(i, j, k);
    transport[1].prefetch(i, j, k);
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

  const Level<Real>* layers;
  View<const Real> wet_levels;
  View<const Real> per_depth;
  View<const Real> per_area;
  View<const Real> transport[2];
  View<Real> w;
  View<Real> surface;
  /// A cell's volume over its thickness at rest, when the step starts, and its change in the step.
  View<Real> stretched_area;
  View<Real> stretched_area_change;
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
    const Real height = surface(i, j, 0);
    stretched_area(i, j, 0) = multiply_add(height, per_depth(i, j, 0), Real(1)) / per_area(i, j, 0);
    surface(i, j, 0) = height - time_step * per_area(i, j, 0) * carry[0];
    carry[1] = carry[0] * per_depth(i, j, 0);
    stretched_area_change(i, j, 0) = -time_step * carry[1];
    carry[0] = 0;
  }

  DISTBENCH_FUNCTION void up(Index i, Index j, Index k, device::Carry<Real> carry) const {
    const Real excess = multiply_add(-layers[k].dz, carry[1], outflow(i, j, k));
    carry[0] = multiply_add(within(k, wet_levels(i, j, 0)), excess, carry[0]);
    // What is left at the surface is round-off, and nothing may cross it.
    w(i, j, k) = masked(k > 0 ? Real(1) : Real(0), carry[0]);
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    transport[0].prefetch(i, j, k);
    transport[1].prefetch(i, j + 1, k);
    w.prefetch(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {3 * sizeof(Real), 7}; }
};

}  // namespace distbench::ocean
