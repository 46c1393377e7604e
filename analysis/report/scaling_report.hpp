#pragma once

#include <cstdint>
#include <vector>

#include "analysis/document/document.hpp"
#include "analysis/input/inputs.hpp"

namespace distbench {

/// What the terminal shows: each series' verdict, points, losses and cost.
Document scaling_summary(const Inputs& inputs, const std::vector<std::int64_t>& expected_ranks);

/// The whole report, with its figures. A series that lacks one of `expected_ranks` is named.
Document scaling_report(const Inputs& inputs, const std::vector<std::int64_t>& expected_ranks);

}  // namespace distbench
