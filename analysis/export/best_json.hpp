#pragma once

#include "analysis/document/json.hpp"
#include "analysis/scaling/best_settings.hpp"

namespace distbench {

Json problems_json(const std::vector<RankedProblem>& problems);

}  // namespace distbench
