#pragma once

// How a grid's edges are joined. Pure arithmetic, in global indices.

#include <array>
#include <vector>

#include "device/view.hpp"
#include "results/triple.hpp"

namespace distbench {

/// A yes or no for each of x, y and z.
using Axes = std::array<bool, 3>;

/// The cells that both boxes have. It may be empty.
Box shared_cells(Box left, const Box& right);
Box shifted_box(Box box, const Cell& by);

/// What happens to a box's values on their way from their source.
struct BoxReflection {
  /// Their order along x and along y is reversed.
  bool mirrors = false;
  bool negates = false;
};

/// A box of values that repeat those of `source`, which has the same extents.
struct BoxImage {
  Box box;
  Box source;
  BoxReflection reflection;

  /// The part whose source lies in `region`. It may be empty.
  [[nodiscard]] BoxImage within(const Box& region) const;
};

/// Where a field's values lie, and how many there are in all.
struct FieldLattice {
  Triple size{};
  Axes on_faces{};
  bool is_vector = false;
};

/// An axis that is not periodic ends in walls, but for a fold.
struct GridTopology {
  Axes periodic{};
  /// The upper edge in y is sewn to itself, as on a tripolar grid: beyond column i lies the column
  /// as far from the other end of x, upside down. It needs x to be periodic, and y not.
  bool folds = false;

  /// Where the values of a box come from. Each source lies in the grid, and repeats no other.
  /// Values beyond a wall have none, and are left out.
  [[nodiscard]] std::vector<BoxImage> sources_of(const Box& box, const FieldLattice& lattice) const;

  /// A face on the fold is in the grid twice. These are the later of each pair, which repeat the
  /// earlier. It may be empty.
  [[nodiscard]] Box repeated_faces(const FieldLattice& lattice) const;
};

}  // namespace distbench
