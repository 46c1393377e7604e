#pragma once

#include "sweep/measure/breakdown.hpp"
#include "sweep/measure/point_run.hpp"

namespace distbench {

void choose_flux_tile(PointRun& run);

/// Chooses the steps per sample.
void warm_up_steps(PointRun& run);

void time_steady_step(PointRun& run);

/// Takes the samples.
void time_steps(PointRun& run, const SamplingRule& rule);

/// Times the regions, the kernels, and the exchanges alone.
Breakdown time_regions(PointRun& run);

}  // namespace distbench
