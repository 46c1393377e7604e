#pragma once

#include "analysis/document/document.hpp"
#include "analysis/gate/change_points.hpp"
#include "analysis/gate/check.hpp"

namespace distbench {

/// How many series were compared, with what, and whether the gate passes.
std::string headline_of(const GateCheck& check);

/// A sentence for each rule that judged a series.
std::vector<std::string> rules_in_force(const GateCheck& check);

Document check_report(const History& history, const GateCheck& check);
Document changes_report(const History& history, const std::vector<ChangePoint>& changes);

}  // namespace distbench
