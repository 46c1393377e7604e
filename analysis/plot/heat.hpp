#pragma once

#include "analysis/plot/plot.hpp"

// What the figures that are grids of coloured cells share.

namespace distbench {

/// Levels run from zero, the deepest blue, through this grey, to twice it, the deepest orange.
inline constexpr int neutral_heat = 4;

std::string heat_style(int level);

/// For a difference as a percentage of a step. The scale is fixed, so that noise stays pale.
int heat_level(double percent);
void add_heat_scale(Plot& plot);

/// For `count` cells, centred on whole numbers from zero.
Axis cell_axis(std::string title, std::int64_t count);

}  // namespace distbench
