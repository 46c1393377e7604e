#pragma once

#include "results/series.hpp"

namespace distbench {

/// For series that solve one problem on one machine in different ways: a few sentences on why the
/// fastest beats each of the others, at the slower one's largest rank count.
std::vector<std::string> compare_rivals(const std::vector<Series>& all_series);

}  // namespace distbench
