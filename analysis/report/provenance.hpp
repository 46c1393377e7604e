#pragma once

#include <vector>

#include "analysis/document/document.hpp"
#include "results/results.hpp"

namespace distbench {

/// A table for each build, and one of the launches.
std::vector<Block> provenance_blocks(const Results& results);

}  // namespace distbench
