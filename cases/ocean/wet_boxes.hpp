#pragma once

#include <functional>
#include <vector>

#include "device/view.hpp"

namespace distbench::ocean {

/// Boxes that cover the wet cells of `box` once, and as little land as is worth skipping on a CPU,
/// where short rows cost more than a few dry cells. Their widths are whole blocks, but at its end.
std::vector<Box> wet_boxes(const Box& box, Index block_columns,
                           const std::function<Index(Index i, Index j)>& levels);

}  // namespace distbench::ocean
