#pragma once

#include <vector>

#include "cases/numerics/time_scheme.hpp"

// The ocean's grid and sea floor, in metres, seconds and radians. Pure arithmetic.

namespace distbench {

inline constexpr double earth_radius = 6.371e6;
inline constexpr double earth_rotation = 7.292e-5;
inline constexpr double gravity = 9.81;
inline constexpr double ocean_depth = 4000;

/// Longitude is periodic, latitude ends in walls, and level 0 is at the surface. A larger size is
/// the same ocean in more detail.
class Geography {
 public:
  /// The walls are at `edge_degrees` north and south.
  Geography(const Triple& size, bool continents, double edge_degrees = 75);

  [[nodiscard]] const Triple& size() const { return size_; }

  // These take global indices. A cell's centre is at its index plus a half.
  [[nodiscard]] double longitude(double i) const;
  [[nodiscard]] double latitude(double j) const;
  [[nodiscard]] double dx(double j) const;
  [[nodiscard]] double dy() const;
  /// The depth of the top of level k, which may be the one below the last.
  [[nodiscard]] double depth_above(Index k) const { return interfaces_.at(k); }
  [[nodiscard]] double dz(Index k) const { return depth_above(k + 1) - depth_above(k); }

  /// The wet cells in a column. There are none beyond a wall, and i wraps around.
  [[nodiscard]] Index levels(Index i, Index j) const;

  /// The longest that is safe for gravity waves, currents and rotation.
  [[nodiscard]] double time_step(int substeps, TimeScheme scheme) const;

  /// Cuts that give each row and each column of ranks a like share of the wet cells.
  [[nodiscard]] Partition::Cuts wet_cuts(const Triple& shape, const Triple& min_cells) const;

 private:
  Triple size_;
  bool continents_;
  double edge_;
  std::vector<double> interfaces_;
};

inline constexpr Axes ocean_periodic{true, false, false};

/// A substep is this share of a step, since the substeps run on past its end to be averaged.
inline double substep_share(int substeps) { return 2.0 / (substeps + 1); }

}  // namespace distbench
