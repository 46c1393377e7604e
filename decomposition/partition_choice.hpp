#pragma once

#include "decomposition/partition.hpp"

// What `--partition auto` means. Between equals, z is cut before y and y before x, whose faces are
// the least contiguous. At least one axis must be splittable.

namespace distbench {

/// The most nearly equal factorisation of `ranks`.
Triple most_equal_shape(int ranks, const Axes& splittable);

/// The shape with the least halo traffic, among those that leave each rank at least `min_cells`
/// along each axis if there are any.
Triple min_traffic_shape(int ranks, const Axes& splittable, const Triple& global_size,
                         const Axes& periodic, const Triple& min_cells);

}  // namespace distbench
