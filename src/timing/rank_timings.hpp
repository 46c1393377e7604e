#pragma once

#include <vector>

#include "parallel/communicator.hpp"
#include "results/point.hpp"

namespace distbench {

/// Collective. In order, on every rank.
std::vector<std::string> names_on_any_rank(const Communicator& ranks, const Totals& totals);

/// Every rank's totals, on the root. A rank that lacks a name has zero for it.
std::vector<Timing> gather_timings(const Communicator& ranks, const Totals& totals);

}  // namespace distbench
