#pragma once

#include "cases/nonhydrostatic/fields.hpp"

namespace distbench::nonhydrostatic {

template <class Real>
Velocity<Real> velocity_of(const std::vector<Field<Real>>& fields) {
  return {{fields[0].read(), fields[1].read(), fields[2].read()}};
}

/// Over the whole grid.
struct FlowMeasures {
  /// The mean of |u|²/2.
  double kinetic_energy = 0;
  /// Of a cell's net outflow.
  double largest_divergence = 0;
  double rms_divergence = 0;
};

/// Takes the divergence out of a time level's velocity.
template <class Real>
class Projection {
 public:
  using Level = typename TimeLevels<Real>::Level;

  Projection(Domain& domain, const Setup& setup, Fields<Real>& fields);

  void project(const Level& level);
  /// Collective, and not for use in a step.
  FlowMeasures measure(const Level& level);

  [[nodiscard]] PressureSolver<Real>& solver() const { return *solver_; }

 private:
  Domain& domain_;
  const Fields<Real>& fields_;
  std::unique_ptr<PressureSolver<Real>> solver_;
};

}  // namespace distbench::nonhydrostatic
