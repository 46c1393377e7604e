#pragma once

#include "analysis/document/document.hpp"
#include "analysis/scaling/input_series.hpp"

namespace distbench {

/// A series' start-up against ranks, under a heading. Empty if no launch began with its points.
std::vector<Block> startup_section(const Series& series, const Results& results);

}  // namespace distbench
