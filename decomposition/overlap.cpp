#include "decomposition/overlap.hpp"

namespace distbench {

Box early_part(Box interior, const Box& whole, bool on_gpu) {
  if (interior.empty() || interior.extent(0) == whole.extent(0)) return interior;
  // A shell one cell thick in x would load whole cache lines anyway, and leave vector lanes idle.
  constexpr Index line_cells = 16;
  if (whole.extent(0) >= 8 * line_cells) {
    interior.begin.x = (interior.begin.x + line_cells - 1) / line_cells * line_cells;
    if (interior.end.x < whole.end.x) interior.end.x -= interior.end.x % line_cells;
  }
  // On a CPU, coming back for the ends of a row adds some 40% to its cost. An eighth of the planes
  // lasts about as long as an exchange, and the rest keep their rows whole. In 2-D it is an eighth
  // of the rows.
  const int axis = whole.extent(2) == 1 ? 1 : 2;
  if (!on_gpu) interior.end[axis] = interior.begin[axis] + (interior.extent(axis) + 7) / 8;
  return interior;
}

std::vector<Box> shell_around(const Box& interior, const Box& whole) {
  if (interior.empty()) return {whole};
  std::vector<Box> shell;
  Box rest = whole;
  // From z to x, so that as many cells as possible lie in whole rows.
  for (int axis = 2; axis >= 0; --axis) {
    Box below = rest;
    Box above = rest;
    below.end[axis] = rest.begin[axis] = interior.begin[axis];
    above.begin[axis] = rest.end[axis] = interior.end[axis];
    if (!below.empty()) shell.push_back(below);
    if (!above.empty()) shell.push_back(above);
  }
  return shell;
}

}  // namespace distbench
