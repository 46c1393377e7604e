#pragma once

#include "sweep/measure/point_run.hpp"

namespace distbench {

// Each marks the point as wrong, with the reason, when it returns false.

[[nodiscard]] bool verify(PointRun& run);

/// After the timed steps.
[[nodiscard]] bool is_still_finite(PointRun& run);

}  // namespace distbench
