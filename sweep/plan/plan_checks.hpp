#pragma once

#include "sweep/plan/planned_point.hpp"
#include "sweep/request/request.hpp"

namespace distbench {

/// Throws InputError if a value that the user gave is in no runnable point, or if there is none.
void check_every_value_runs(const Request& request, const Plan& plan);

}  // namespace distbench
