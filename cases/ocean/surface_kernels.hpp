#pragma once

// The free surface η, and the volume U that crosses a face in a second.
// Their fields are one level deep.

#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/periodic_kernels.hpp"

namespace distbench::ocean {

/// U += Δτ (F - g A ∇η) for a face of area A, and then η falls by what flows out. A cell works out
/// the flow on its upper faces too, so that a substep is one launch, and needs one cell of halo.
/// Turning the grid round changes no rounding, so a wide halo beyond a fold has its source's bits.
template <class Real>
struct Substep {
  static constexpr const char* label = "barotropic_substep";
  static constexpr bool is_overhead = true;

  View<const Real> per_area;
  View<const Real> conductance[2];
  View<const Real> force[2];
  View<const Real> surface;
  View<const Real> flow[2];
  View<Real> next_surface;
  View<Real> next_flow[2];
  View<Real> final_flow[2];
  View<Real> mean_flow[2];
  Real substep;
  Real final_weight;
  Real mean_weight;
  /// Zero in the first substep, which starts the two averages.
  Real keep;

  /// On the face between the cell (i, j) and the column or row `behind` it.
  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real new_flow(Index i, Index j, Index behind) const {
    const Real fall = surface(Axis == 0 ? behind : i, Axis == 1 ? behind : j, 0) - surface(i, j, 0);
    const Real push = multiply_add(conductance[Axis](i, j, 0), fall, force[Axis](i, j, 0));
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
    const Real outflow = (east - west) + (north - south);
    next_surface(i, j, 0) = multiply_add(-substep * per_area(i, j, 0), outflow, surface(i, j, 0));
    keep_flow<0>(i, j, west);
    keep_flow<1>(i, j, south);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {19 * sizeof(Real), 28}; }
};

/// Keeps the final flow, and turns both averages into shifts of the predicted velocity.
template <class Real>
struct EndSubsteps {
  static constexpr const char* label = "barotropic_shifts";
  static constexpr bool is_overhead = true;

  View<const Real> per_face_area[2];
  View<const Real> force[2];
  View<Real> flow[2];
  View<Real> final_flow[2];
  View<Real> mean_flow[2];
  Real time_step;
  /// The mean flow is moved on by this share of the flow's change, which damps the fastest waves.
  Real lead;

  template <int Axis>
  DISTBENCH_FUNCTION void end(Index i, Index j) const {
    const Real before = flow[Axis](i, j, 0);
    const Real after = final_flow[Axis](i, j, 0);
    const Real mean = multiply_add(lead, after - before, mean_flow[Axis](i, j, 0));
    const Real predicted = multiply_add(time_step, force[Axis](i, j, 0), before);
    flow[Axis](i, j, 0) = after;
    final_flow[Axis](i, j, 0) = (after - predicted) * per_face_area[Axis](i, j, 0);
    mean_flow[Axis](i, j, 0) = (mean - predicted) * per_face_area[Axis](i, j, 0);
  }

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index /*k*/) const {
    end<0>(i, j);
    end<1>(i, j);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {16 * sizeof(Real), 18}; }
};

}  // namespace distbench::ocean
