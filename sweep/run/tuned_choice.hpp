#pragma once

#include "sweep/measure/point_run.hpp"
#include "sweep/preflight/machine.hpp"
#include "sweep/run/saver.hpp"

namespace distbench {

/// Collective. The point with --tune's choice: that of an earlier round, or of a launch that this
/// one resumes, or else a new one, which is saved at once. Only the root has a saver.
PlannedPoint with_tuned_setting(PointRun& run, const Machine& machine, Saver* saver);

}  // namespace distbench
