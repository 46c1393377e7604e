#pragma once

#include "decomposition/rank_storage.hpp"
#include "sweep/plan/planned_point.hpp"

namespace distbench {

/// That of the point's largest rank. Its geometry must be possible.
Footprint footprint_of(const PlannedPoint& point);

/// The payload of one snapshot, over all ranks.
double snapshot_bytes(const PlannedPoint& point);

}  // namespace distbench
