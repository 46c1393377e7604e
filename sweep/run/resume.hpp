#pragma once

#include "results/results.hpp"
#include "sweep/plan/planned_point.hpp"
#include "sweep/preflight/machine.hpp"

namespace distbench {

/// Collective. Takes out of the plan what the output already has, and on the root returns those
/// points. Throws AgreedError.
Results take_out_finished(Plan& plan, const Request& request, const Machine& machine);

}  // namespace distbench
