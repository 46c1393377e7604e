#pragma once

#include "machine/crowding.hpp"
#include "sweep/plan/footprint.hpp"
#include "sweep/preflight/machine.hpp"

// What the sites of a point's ranks mean for it. Pure functions.

namespace distbench {

/// Why the point does not fit in a node's or a GPU's memory, if it does not.
Refusal memory_refusal(const PlannedPoint& point, const Footprint& footprint, Sites sites);

/// Shared GPUs and cores, too many threads, and fields that fit in cache.
std::vector<Warning> placement_warnings(const Footprint& footprint, Sites sites);

}  // namespace distbench
