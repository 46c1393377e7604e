#pragma once

// The free surface η, and the depth-summed flow U. Their fields are one level deep.

#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/periodic_kernels.hpp"

namespace distbench::ocean {

/// U += Δτ (F - g H ∇η), and then η -= Δτ ∇·U. A cell works out the flow on its upper faces too,
/// so that a substep is one launch, and needs one cell of halo.
template <class Real>
struct Substep {
  static constexpr const char* label = "barotropic_substep";
  static constexpr bool is_overhead = true;

  Grid<Real> grid;
  View<const Real> face_depth[2];
  View<const Real> force[2];
  View<const Real> surface;
  View<const Real> flow[2];
  View<Real> next_surface;
  View<Real> next_flow[2];
  View<Real> final_flow[2];
  View<Real> mean_flow[2];
  Real substep;
  Real gravity;
  Real final_weight;
  Real mean_weight;
  /// Zero in the first substep, which starts the two averages.
  Real keep;

  /// On the face between the cell (i, j) and the column or row `behind` it.
  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real new_flow(Index i, Index j, Index behind) const {
    const Real per_spacing = Axis == 0 ? grid.rows[j].per_dx : grid.per_dy;
    const Real fall = surface(Axis == 0 ? behind : i, Axis == 1 ? behind : j, 0) - surface(i, j, 0);
    const Real push =
        multiply_add(gravity * per_spacing * face_depth[Axis](i, j, 0), fall, force[Axis](i, j, 0));
    return multiply_add(substep, push, flow[Axis](i, j, 0));
  }

  template <int Axis>
  DISTBENCH_FUNCTION void keep_flow(Index i, Index j, Real value) const {
    next_flow[Axis](i, j, 0) = value;
    final_flow[Axis](i, j, 0) = multiply_add(final_weight, value, keep * final_flow[Axis](i, j, 0));
    mean_flow[Axis](i, j, 0) = multiply_add(mean_weight, value, keep * mean_flow[Axis](i, j, 0));
  }

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index /*k*/, const Neighbours& steps) const {
    const Real west = new_flow<0>(i, j, i + steps.back.x);
    const Real east = new_flow<0>(i + steps.forth.x, j, i);
    const Real south = new_flow<1>(i, j, j - 1);
    const Real north = new_flow<1>(i, j + 1, j);
    const Real outflow =
        multiply_add(grid.dy, east - west,
                     multiply_add(grid.rows[j + 1].edge_dx, north, -grid.rows[j].edge_dx * south));
    next_surface(i, j, 0) =
        multiply_add(-substep * grid.rows[j].per_area, outflow, surface(i, j, 0));
    keep_flow<0>(i, j, west);
    keep_flow<1>(i, j, south);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {18 * sizeof(Real), 28}; }
};

/// Keeps the final flow, and turns both averages into shifts of the predicted velocity.
template <class Real>
struct EndSubsteps {
  static constexpr const char* label = "barotropic_shifts";
  static constexpr bool is_overhead = true;

  View<const Real> face_depth[2];
  View<const Real> force[2];
  View<Real> flow[2];
  View<Real> final_flow[2];
  View<Real> mean_flow[2];
  Real time_step;

  template <int Axis>
  DISTBENCH_FUNCTION void end(Index i, Index j) const {
    const Real predicted = multiply_add(time_step, force[Axis](i, j, 0), flow[Axis](i, j, 0));
    // A closed face has no depth, and no flow either.
    const Real per_depth = Real(1) / (face_depth[Axis](i, j, 0) + Real(1e-20));
    flow[Axis](i, j, 0) = final_flow[Axis](i, j, 0);
    final_flow[Axis](i, j, 0) = (final_flow[Axis](i, j, 0) - predicted) * per_depth;
    mean_flow[Axis](i, j, 0) = (mean_flow[Axis](i, j, 0) - predicted) * per_depth;
  }

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index /*k*/) const {
    end<0>(i, j);
    end<1>(i, j);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {16 * sizeof(Real), 14}; }
};

}  // namespace distbench::ocean
