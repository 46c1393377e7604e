#pragma once

#include <vector>

#include "cases/numerics/time_scheme.hpp"
#include "cases/ocean/mesh.hpp"

// The ocean's levels and sea floor, in metres, seconds and radians. Pure arithmetic.

namespace distbench::ocean {

inline constexpr double earth_rotation = 7.292e-5;
inline constexpr double gravity = 9.81;
inline constexpr double ocean_depth = 4000;

/// Level 0 is at the surface. A larger size is the same ocean in more detail.
class Geography {
 public:
  Geography(const Triple& size, bool continents, const MeshShape& shape = {});

  [[nodiscard]] const Triple& size() const { return size_; }
  [[nodiscard]] const Mesh& mesh() const { return mesh_; }

  /// The depth of the top of level k, which may be the one below the last.
  [[nodiscard]] double depth_above(Index k) const { return interfaces_.at(k); }
  [[nodiscard]] double dz(Index k) const { return depth_above(k + 1) - depth_above(k); }

  /// The wet cells in a column. There are none beyond a wall. Other halos repeat the grid.
  [[nodiscard]] Index levels(Index i, Index j) const;

  /// The longest that is safe for gravity waves, currents and rotation.
  [[nodiscard]] double time_step(int substeps, TimeScheme scheme) const;

  /// Cuts that give each row and each column of ranks a like share of the wet cells.
  [[nodiscard]] Partition::Cuts wet_cuts(const Triple& shape, const Triple& min_cells) const;

 private:
  Triple size_;
  bool continents_;
  Mesh mesh_;
  std::vector<double> interfaces_;
};

inline constexpr Axes ocean_periodic{true, false, false};

/// A substep is this share of a step, since the substeps run on past its end to be averaged.
inline double substep_share(int substeps) { return 2.0 / (substeps + 1); }

}  // namespace distbench::ocean
