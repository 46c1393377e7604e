#pragma once

#include <vector>

#include "cases/numerics/advection_stage.hpp"
#include "cases/numerics/time_levels.hpp"

namespace distbench {

/// Fields c0, c1, ... that a velocity carries, with the storage and exchanges of their time scheme.
/// Each stage exchanges all of them at once.
template <class Real>
class Tracers {
 public:
  Tracers(const RankStorage& storage, int count, const AdvectionMethod& method, TimeScheme scheme);

  /// The present values.
  [[nodiscard]] const std::vector<Field<Real>>& fields() const { return levels_.present(); }

  /// Call it after setting the fields, and before the first step.
  void restart(const Domain& domain) { levels_.restart(domain); }

  /// The velocity needs the upper faces of the rank's last cells too.
  void step(const device::Stream& stream, const Velocity<Real>& velocity, double time_step);

 private:
  AdvectionMethod method_;
  TimeLevels<Real> levels_;
};

}  // namespace distbench
