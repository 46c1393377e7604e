#pragma once

#include "parallel/communicator.hpp"
#include "results/point.hpp"
#include "timing/recorder.hpp"

namespace distbench::application {

/// Collective, once the point has its periods. Gives the root's point its samples, and warnings
/// about how they were taken.
void gather_steps(Point& point, const Communicator& ranks, const Recorder& recorder);

}  // namespace distbench::application
