#pragma once

#include "analysis/document/json.hpp"
#include "analysis/gate/change_points.hpp"
#include "analysis/gate/check.hpp"

namespace distbench {

Json check_json(const History& history, const GateCheck& check);

/// One of the "regressions" or "watch" of that.
Json flagged_json(const History& history, const Judgement& judgement);

Json changes_json(const std::vector<ChangePoint>& changes);

}  // namespace distbench
