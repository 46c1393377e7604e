#pragma once

#include "cases/case.hpp"
#include "timing/batches.hpp"

namespace distbench {

/// Takes a simulation's steps, in the same way for every stage.
class Stepper {
 public:
  Stepper(Domain& domain, Simulation& simulation, Checkpoint before_batch = {});

  void run(std::int64_t steps);

  /// Collective. A barrier, the steps and a device synchronisation: the slowest rank's seconds.
  double time_batch(std::int64_t steps);

  /// Adds that much to this rank's compute in every step.
  void set_delay(double seconds) { delay_seconds_ = seconds; }

 private:
  Domain& domain_;
  Simulation& simulation_;
  Checkpoint before_batch_;
  RegionNode& step_;

  double delay_seconds_ = 0;
};

}  // namespace distbench
