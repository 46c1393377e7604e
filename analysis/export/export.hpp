#pragma once

#include <string>

#include "analysis/input/inputs.hpp"
#include "analysis/scaling/comparison.hpp"

namespace distbench {

std::string export_json(const Inputs& inputs);
std::string export_json(const Comparison& comparison);

/// A row per point. Columns are named after the JSON keys.
std::string export_csv(const Inputs& inputs);

/// For that action's customSmallerIsBetter tool: each verified point's time per step, pooled.
std::string export_action_benchmark(const Inputs& inputs);

/// The table that `distbench` prints, for each series.
std::string export_markdown(const Inputs& inputs);

}  // namespace distbench
