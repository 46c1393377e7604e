#pragma once

#include <vector>

#include "results/series.hpp"

namespace distbench {

/// Numbers the series, and labels each by what it does not share with the others. Series with one
/// title have their builds or files added to it.
void label_series(std::vector<Series>& all_series, const Results& results);

}  // namespace distbench
