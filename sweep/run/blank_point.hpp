#pragma once

#include "sweep/plan/planned_point.hpp"
#include "sweep/preflight/machine.hpp"

namespace distbench {

/// Collective. Adds what depends on the machine to each point's key. Every rank gets the whole key,
/// since any of them may have to record a failure.
void complete_keys(Plan& plan, const Machine& machine);

/// A point's record before it is measured. The root's has the warnings about its placement.
Point blank_point(const PlannedPoint& planned, const Machine& machine, const std::string& launch_id,
                  std::size_t index);

}  // namespace distbench
