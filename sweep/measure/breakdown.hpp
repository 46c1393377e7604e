#pragma once

#include "results/point.hpp"
#include "sweep/measure/stepper.hpp"

namespace distbench {

/// This rank's time per step.
struct Breakdown {
  Totals regions;
  Totals kernels;
  /// On the slowest rank, as in a sample.
  double step_seconds = 0;
  /// What its kernels say that they must move, less those that are overhead.
  double required_bytes = 0;
};

/// Collective. A short pass that times every region and kernel.
Breakdown break_down(Domain& domain, Stepper& stepper, std::int64_t steps_per_sample);

/// Collective. The least that a step must read and write, over the cells that it computes.
double bytes_per_cell(const Simulation& simulation, const Domain& domain,
                      const Breakdown& breakdown);

}  // namespace distbench
