#pragma once

#include "sweep/measure/point_run.hpp"

namespace distbench {

/// Allocates the simulation, and with --jit compiles its kernels.
void set_up(PointRun& run);

/// It comes before verification, which would load the kernels and open the connections.
void take_first_step(PointRun& run);

}  // namespace distbench
