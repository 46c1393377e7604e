#pragma once

#include "analysis/input/inputs.hpp"
#include "results/series.hpp"

namespace distbench {

/// It has no number and no label.
Series series_of(const ForeignTable& table);

/// The results' series and then the tables', numbered and labelled. They point into `inputs`.
std::vector<Series> series_of(const Inputs& inputs);
std::vector<Series> series_of(Inputs&& inputs) = delete;

}  // namespace distbench
