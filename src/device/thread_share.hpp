#pragma once

#include <functional>

#include "device/view.hpp"

namespace distbench::device {

/// How threads may divide a box. Rows are never cut, and with `rows` nor are columns.
enum class Cut { any, rows };

/// One host thread's share of a launch. It depends on nothing but the work's size, so a thread
/// comes back to the memory that it touched first.
struct ThreadShare {
  Index thread = 0;
  Index threads = 1;

  [[nodiscard]] Index begin_of(Index count) const { return count * thread / threads; }
  [[nodiscard]] Index end_of(Index count) const { return count * (thread + 1) / threads; }

  /// The box is not empty, and comes after `cells_before` of the launch's `cells`. The part may be
  /// empty.
  [[nodiscard]] Box part_of(Box box, Cut cut, Index cells_before, Index cells) const {
    if (threads == 1) return box;
    // Planes keep a thread's memory together, if there are enough to share out evenly.
    const bool has_planes = box.extent(2) >= smaller(8 * threads, box.extent(1));
    const int axis = cut == Cut::any && has_planes ? 2 : 1;
    const Index layers = box.extent(axis);
    const Index layer_cells = box.cells() / layers;
    const auto layer_at = [&](Index cell) {
      return smaller(larger<Index>(cell - cells_before + layer_cells / 2, 0) / layer_cells, layers);
    };
    box.end[axis] = box.begin[axis] + layer_at(end_of(cells));
    box.begin[axis] += layer_at(begin_of(cells));
    return box;
  }
};

/// Calls work(share) once for each of host_threads(), each on its own thread, for work that is no
/// kernel.
void on_host_threads(const std::function<void(const ThreadShare&)>& work);

}  // namespace distbench::device
