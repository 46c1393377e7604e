#pragma once

#include "cases/declaration.hpp"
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
  FieldPair<Real> face_depth;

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
  FieldPair<Real> predicted;
  FieldPair<Real> last_tendency;
  FieldPair<Real> transport;
  /// Downwards.
  Field<Real> w;
  Field<Real> pressure;
  Field<Real> stretch;
  Field<Real> stretch_change;
  /// The mixing rate, and scratch for two fields at once. Unused with no closure.
  Field<Real> mixing_rate;
  FieldPair<Real> coupling;
  FieldPair<Real> change;
  HaloExchange* momentum_halos = nullptr;
  HaloExchange* transport_halos = nullptr;
};

}  // namespace distbench::ocean
