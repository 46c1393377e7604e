#pragma once

#include <array>
#include <optional>
#include <vector>

#include "decomposition/grid_topology.hpp"

namespace distbench {

inline constexpr Axes all_axes{true, true, true};
inline constexpr std::array axis_names{'x', 'y', 'z'};

inline Cell to_cell(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }
inline Index product(const Triple& triple) { return triple[0] * triple[1] * triple[2]; }

/// A grid cut into a box per rank. Ranks are numbered with x fastest.
class Partition {
 public:
  /// For each axis, the first cell of each piece, and then the size.
  using Cuts = std::array<std::vector<Index>, 3>;

  /// See GridTopology for `folds`.
  Partition(Cuts cuts, const Axes& periodic, bool folds = false);

  /// Pieces that differ by at most one cell, with the longer ones first.
  static Partition even(const Triple& global_size, const Triple& shape, const Axes& periodic,
                        bool folds = false);

  /// The ranks along each axis.
  [[nodiscard]] Triple shape() const;
  [[nodiscard]] Triple global_size() const;
  [[nodiscard]] const Axes& periodic() const { return topology_.periodic; }
  [[nodiscard]] const GridTopology& topology() const { return topology_; }

  [[nodiscard]] Triple coordinates(int rank) const;
  /// The global index of a rank's first cell.
  [[nodiscard]] Triple origin(int rank) const;
  [[nodiscard]] Triple extent(int rank) const;

  /// The first of those with the most cells.
  [[nodiscard]] int largest_rank() const;

  /// The rank that lies -1, 0 or 1 along each axis from `rank`. There is none beyond a wall,
  /// or a fold.
  [[nodiscard]] std::optional<int> neighbour(int rank, const Triple& direction) const;

  /// The ranks with cells in a box of the grid. A face on its upper edge is the last rank's.
  [[nodiscard]] std::vector<int> ranks_in(const Box& box) const;

 private:
  Cuts cuts_;
  GridTopology topology_;
};

}  // namespace distbench
