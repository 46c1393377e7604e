#include "sweep/measure/stepper.hpp"

#include "timing/recorder.hpp"

namespace distbench {

Stepper::Stepper(Domain& domain, Simulation& simulation, Checkpoint before_batch)
    : domain_(domain),
      simulation_(simulation),
      before_batch_(std::move(before_batch)),
      step_(domain.recorder().region(region_name::step)) {}

void Stepper::run(std::int64_t steps) {
  for (std::int64_t step = 0; step < steps; ++step) {
    const Recorder::Scope whole_step(domain_.recorder(), step_);
    simulation_.step();
    if (delay_seconds_ > 0) {
      domain_.compute([this] { device::occupy(domain_.stream(), delay_seconds_); });
    }
  }
}

double Stepper::time_batch(std::int64_t steps) {
  if (before_batch_) before_batch_();
  domain_.stream().synchronize();
  domain_.ranks().barrier();
  // Every exchange ends with the main stream waiting for the halo stream.
  return domain_.ranks().max(time_repeats(domain_.stream(), 1, [&] { run(steps); }));
}

}  // namespace distbench
