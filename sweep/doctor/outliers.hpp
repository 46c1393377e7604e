#pragma once

#include "sweep/doctor/findings.hpp"
#include "sweep/preflight/machine_checks.hpp"

// Compares like with like. Pure functions.

namespace distbench {

/// Sets each reading's reference and verdict.
void judge_copy(std::vector<Reading>& bytes_per_second, Sites sites);

/// The same for one transport's links. Between GPUs, a link's speed depends on their wiring.
void judge_links(std::vector<Link>& links, Sites sites, bool between_gpus);

bool is_outlier(const Link& link);

/// Names each outlier, and any rank or node that most of them have in common.
std::vector<Check> outlier_checks(const Findings& findings, Sites sites);

}  // namespace distbench
