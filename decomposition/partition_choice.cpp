#include "decomposition/partition_choice.hpp"

#include <algorithm>
#include <utility>

namespace distbench {
namespace {

std::vector<Index> divisors(Index number) {
  std::vector<Index> found;
  for (Index divisor = 1; divisor * divisor <= number; ++divisor) {
    if (number % divisor != 0) continue;
    found.push_back(divisor);
    if (divisor * divisor != number) found.push_back(number / divisor);
  }
  return found;
}

template <class Cost>
std::vector<Triple> shapes_by_cost(int ranks, const Axes& splittable, Cost cost) {
  std::vector<Triple> shapes;
  for (const Index x : divisors(ranks)) {
    for (const Index y : divisors(ranks / x)) {
      const Index z = ranks / x / y;
      if ((splittable[0] || x == 1) && (splittable[1] || y == 1) && (splittable[2] || z == 1)) {
        shapes.push_back({x, y, z});
      }
    }
  }
  std::ranges::sort(shapes, {}, [&](const Triple& shape) { return std::pair(cost(shape), shape); });
  return shapes;
}

}  // namespace

std::vector<Triple> shapes_by_equality(int ranks, const Axes& splittable) {
  return shapes_by_cost(ranks, splittable,
                        [](const Triple& shape) { return shape[0] + shape[1] + shape[2]; });
}

std::vector<Triple> shapes_by_traffic(int ranks, const Axes& splittable, const Triple& global_size,
                                      const Axes& periodic, const Triple& min_cells) {
  return shapes_by_cost(ranks, splittable, [&](const Triple& shape) {
    bool too_thin = false;
    double face_cells = 0;
    for (int axis = 0; axis < 3; ++axis) {
      too_thin = too_thin || global_size[axis] / shape[axis] < min_cells[axis];
      const Index cuts = periodic[axis] && shape[axis] > 1 ? shape[axis] : shape[axis] - 1;
      face_cells += static_cast<double>(cuts) * static_cast<double>(global_size[(axis + 1) % 3]) *
                    static_cast<double>(global_size[(axis + 2) % 3]);
    }
    return std::pair(too_thin, face_cells);
  });
}

}  // namespace distbench
