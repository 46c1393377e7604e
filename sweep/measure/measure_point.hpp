#pragma once

#include "sweep/measure/point_run.hpp"

namespace distbench {

/// Takes the point through every stage.
void measure_point(PointRun& run);

}  // namespace distbench
