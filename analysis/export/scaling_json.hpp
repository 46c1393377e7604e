#pragma once

#include "analysis/input/inputs.hpp"

namespace distbench {

/// All that a scaling report says of each series: points, losses, POP's metrics, costs, fit and
/// cause.
std::string scaling_json(const Inputs& inputs, const std::vector<std::int64_t>& expected_ranks);

}  // namespace distbench
