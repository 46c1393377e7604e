#pragma once

#include "sweep/doctor/findings.hpp"
#include "sweep/preflight/machine_checks.hpp"

// Which links the doctor measures, and when. Pure functions of sites that are packed node by node.

namespace distbench {

inline constexpr const char* between_nodes = "between nodes";

/// Each node's first rank, and then the number of ranks.
std::vector<int> node_starts(Sites sites);

/// Every pair on a node, and each rank with its counterpart on the next node and the one before.
std::vector<Link> plan_links(Sites sites, const std::string& transport);

/// The links' indices, in rounds in which no node has two, so that none slows another.
std::vector<std::vector<std::size_t>> in_rounds(const std::vector<Link>& links, Sites sites);

}  // namespace distbench
