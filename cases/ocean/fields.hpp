#pragma once

#include "cases/declaration.hpp"
#include "cases/ocean/grid_kernels.hpp"
#include "cases/ocean/setup.hpp"

namespace distbench::ocean {

/// A field for each of x and y.
template <class Real>
using FieldPair = std::array<Field<Real>, 2>;

/// All of the model's fields and exchanges.
template <class Real>
struct Fields {
  struct Surface {
    Field<Real> height;
    /// The volume that crosses a face in a second, at all depths.
    FieldPair<Real> flow;
    /// Null if no message passes between substeps.
    HaloExchange* halos = nullptr;
  };
  struct TracerLevel {
    std::vector<Field<Real>> fields;
    HaloExchange* halos = nullptr;
  };

  Fields(const RankStorage& storage, const Setup& setup);
  /// u, v, η, and then the tracers.
  [[nodiscard]] std::vector<AnyField> state() const;

  // The sea floor, which Basin describes.
  Field<Real> wet_levels;
  Field<Real> per_depth;
  FieldPair<Real> open;
  FieldPair<Real> clear_levels;
  FieldPair<Real> conductance;
  FieldPair<Real> per_face_area;
  /// They lie one after another in `metric_memory`.
  std::array<Field<Real>, metric::count> metrics;
  device::Buffer metric_memory;
  /// For a tripolar grid's output: each cell's longitude, latitude and area.
  std::vector<Field<Real>> map;

  /// All of those below.
  std::vector<Field<Real>> changing;

  Surface surface;
  /// The substeps take turns with these.
  std::array<Surface, 2> turns;
  FieldPair<Real> force;
  /// After the substeps, what to add to the predicted velocity: for its new value, and its mean.
  FieldPair<Real> final_shift;
  FieldPair<Real> mean_shift;

  /// rk3: the step's start, and two stages. ab2: now, the last or next step, and the extrapolation.
  std::array<TracerLevel, 3> tracers;

  FieldPair<Real> velocity;
  FieldPair<Real> last_tendency;
  /// These two share their memory, and take turns in a step.
  FieldPair<Real> predicted;
  FieldPair<Real> transport;
  /// Downwards.
  Field<Real> w;
  Field<Real> pressure;
  Field<Real> stretched_area;
  Field<Real> stretched_area_change;
  /// Unused with no closure.
  Field<Real> coupling;
  HaloExchange* momentum_halos = nullptr;
  HaloExchange* transport_halos = nullptr;
};

}  // namespace distbench::ocean
