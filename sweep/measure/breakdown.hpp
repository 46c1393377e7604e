#pragma once

#include "results/point.hpp"
#include "sweep/measure/stepper.hpp"
#include "timing/delay_meter.hpp"

namespace distbench {

/// This rank's time per step.
struct Breakdown {
  Totals regions;
  Totals kernels;
  /// On the slowest rank, as in a sample.
  double step_seconds = 0;
  /// What its kernels say that they must move, less those that are overhead.
  double required_bytes = 0;
  /// Absent on a GPU, whose regions do not say what the host was doing.
  std::optional<Delays> delays;
  /// The first step and the end of each batch that it is the mean of, as the timeline counts.
  std::vector<std::pair<std::int64_t, std::int64_t>> batches;

  [[nodiscard]] bool covers(std::int64_t step) const;
};

/// Collective. A short pass that times every region and kernel, and fills the recorder's timeline.
Breakdown break_down(Domain& domain, Stepper& stepper, std::int64_t steps_per_sample,
                     bool is_noiseless = false);

/// Collective. The least that a step must read and write, over the cells that it computes.
double bytes_per_cell(const Simulation& simulation, const Domain& domain,
                      const Breakdown& breakdown);

/// What break_down() takes, but for the cost of its instruments.
double least_breakdown_seconds(std::int64_t steps_per_sample, double step_seconds);

}  // namespace distbench
