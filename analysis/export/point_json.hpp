#pragma once

#include "analysis/document/json.hpp"
#include "analysis/scaling/comparison.hpp"

namespace distbench {

/// Every point, series by series. Each has the same keys, with null for what is unknown.
Json points_json(const Inputs& inputs);

Json launches_json(const Results& results);

Json comparison_json(const Comparison& comparison);

}  // namespace distbench
