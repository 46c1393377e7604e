#pragma once

#include "decomposition/partition.hpp"

// What `--partition auto` means. Between equals, z is cut before y and y before x, whose faces are
// the least contiguous. At least one axis must be splittable.

namespace distbench {

/// Every factorisation of `ranks`, the most nearly equal first.
std::vector<Triple> shapes_by_equality(int ranks, const Axes& splittable);

/// The same, with the least halo traffic first. Those that leave a rank fewer than `min_cells`
/// along an axis come last.
std::vector<Triple> shapes_by_traffic(int ranks, const Axes& splittable, const Triple& global_size,
                                      const Axes& periodic, const Triple& min_cells);

inline Triple most_equal_shape(int ranks, const Axes& splittable) {
  return shapes_by_equality(ranks, splittable).front();
}

inline Triple min_traffic_shape(int ranks, const Axes& splittable, const Triple& global_size,
                                const Axes& periodic, const Triple& min_cells) {
  return shapes_by_traffic(ranks, splittable, global_size, periodic, min_cells).front();
}

}  // namespace distbench
