#pragma once

// How a rank's cells are divided, so that some are computed while its messages travel.

#include <vector>

#include "device/view.hpp"

namespace distbench {

/// The part of the interior that is worth computing while the messages travel.
Box early_part(Box interior, const Box& whole, bool on_gpu);

/// Boxes that cover the cells of `whole` outside `interior`, once each.
std::vector<Box> shell_around(const Box& interior, const Box& whole);

}  // namespace distbench
