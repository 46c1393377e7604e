#pragma once

#include "results/point.hpp"
#include "sweep/measure/stepper.hpp"
#include "sweep/request/request.hpp"

namespace distbench {

inline constexpr const char* writing_stage = "writing a file";

/// Why `bytes` of snapshots should not be written, or nothing.
std::optional<Warning> snapshot_obstacle(const SnapshotRequest& request, double bytes,
                                         double free_bytes);

/// Collective. Writes and times the point's snapshots, a step apart, and adds the region_name::io
/// region to `regions`. A failure becomes a warning, since the point's other times still hold.
void time_snapshots(const SnapshotRequest& request, Domain& domain, Simulation& simulation,
                    Point& point, Totals& regions, const Checkpoint& before_each);

}  // namespace distbench
