#pragma once

#include "analysis/input/inputs.hpp"

namespace distbench {

/// Timelines in Chrome's trace format, which Perfetto opens: a process for each point, and a thread
/// for each rank. They are of the points on those rank counts, or else of each series' largest.
/// Throws InputError if there is none.
std::string export_trace(const Inputs& inputs, const std::vector<std::int64_t>& rank_counts);

}  // namespace distbench
