#pragma once

#include "timing/sampled_steps.hpp"

namespace distbench {

/// Collective. Compares the ranks in every phase of the sample, which must have a step. It needs no
/// common clock. The result is whole on the root.
Waiting measure_waiting(const Communicator& ranks, const SampledSteps& sample);

}  // namespace distbench
