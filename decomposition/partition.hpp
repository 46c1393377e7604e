#pragma once

#include <array>
#include <optional>
#include <vector>

#include "device/view.hpp"
#include "results/triple.hpp"

namespace distbench {

/// A yes or no for each of x, y and z.
using Axes = std::array<bool, 3>;
inline constexpr Axes all_axes{true, true, true};
inline constexpr std::array axis_names{'x', 'y', 'z'};

inline Cell to_cell(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }
inline Index product(const Triple& triple) { return triple[0] * triple[1] * triple[2]; }

/// A grid cut into a box per rank. Ranks are numbered with x fastest.
class Partition {
 public:
  /// For each axis, the first cell of each piece, and then the size.
  using Cuts = std::array<std::vector<Index>, 3>;

  Partition(Cuts cuts, const Axes& periodic);

  /// Pieces that differ by at most one cell, with the longer ones first.
  static Partition even(const Triple& global_size, const Triple& shape, const Axes& periodic);

  /// The ranks along each axis.
  [[nodiscard]] Triple shape() const;
  [[nodiscard]] Triple global_size() const;
  [[nodiscard]] const Axes& periodic() const { return periodic_; }

  [[nodiscard]] Triple coordinates(int rank) const;
  /// The global index of a rank's first cell.
  [[nodiscard]] Triple origin(int rank) const;
  [[nodiscard]] Triple extent(int rank) const;

  /// The first of those with the most cells.
  [[nodiscard]] int largest_rank() const;

  /// The rank that lies -1, 0 or 1 along each axis from `rank`. There is none beyond a wall.
  [[nodiscard]] std::optional<int> neighbour(int rank, const Triple& direction) const;

 private:
  Cuts cuts_;
  Axes periodic_;
};

}  // namespace distbench
