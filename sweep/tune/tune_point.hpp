#pragma once

#include "sweep/measure/point_run.hpp"
#include "sweep/preflight/machine.hpp"

namespace distbench {

/// Collective. Races the settings that are open to the point, and returns the winner. Of `run` it
/// fills in only the point's trials.
Setting tune_point(PointRun& run, const Machine& machine);

}  // namespace distbench
