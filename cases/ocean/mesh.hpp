#pragma once

// The ocean's horizontal grid, in metres and radians. Pure arithmetic.

#include <array>
#include <numbers>

#include "device/portable.hpp"

namespace distbench::ocean {

inline constexpr double earth_radius = 6.371e6;
inline constexpr double degree = std::numbers::pi / 180;

enum class GridKind { latitude_longitude, tripolar };

struct MeshShape {
  GridKind kind = GridKind::latitude_longitude;
  /// The southern wall's latitude, and the northern one's if there is one.
  double edge_degrees = 75;
  /// Cells crowd together at a tripolar grid's northern poles, so this much around them is land.
  double island_degrees = 12;

  [[nodiscard]] bool folds() const { return kind == GridKind::tripolar; }
  [[nodiscard]] double north_degrees() const { return folds() ? 90 : edge_degrees; }
};

struct Position {
  double longitude = 0;
  double latitude = 0;
};

/// In radians.
double arc_between(const Position& one, const Position& other);

/// A unit vector.
struct Heading {
  double east = 0;
  double north = 0;
};

/// Rows are parallels and columns are meridians, except in a tripolar grid's cap, north of 60°N.
/// There they are the circles of bipolar coordinates, whose poles lie on the cap's rim (Murray,
/// 1996). The last row's northern edge runs from one pole to the other and back, and is the fold.
///
/// Points are given in global indices, with a cell's centre at its index plus a half. They may lie
/// in a halo, and a point and its image across the fold give the same bits.
class Mesh {
 public:
  Mesh(Index columns, Index rows, const MeshShape& shape);

  [[nodiscard]] const MeshShape& shape() const { return shape_; }

  /// These are the true ones outside the cap.
  [[nodiscard]] double nominal_longitude(double i) const;
  [[nodiscard]] double nominal_latitude(double j) const;
  [[nodiscard]] Position position(double i, double j) const;

  // These three are of a cell that is centred on the point.
  [[nodiscard]] double length(int axis, double i, double j) const;
  [[nodiscard]] double area(double i, double j) const;
  [[nodiscard]] Heading heading(int axis, double i, double j) const;
  /// If not, those three are the same all along the row.
  [[nodiscard]] bool reaches_the_cap(double j) const { return j + 0.5 > rim_row_; }

  /// Whether the cell that is centred on the point must be land.
  [[nodiscard]] bool is_by_a_pole(double i, double j) const;
  /// The least of 1 / √(1/dx² + 1/dy²), where there may be water.
  [[nodiscard]] double min_spacing() const;

 private:
  using Vector = std::array<double, 3>;
  struct Point {
    double i = 0;
    double j = 0;
    bool is_mirrored = false;
  };

  /// The same point, in the grid. Of the two that name a point on the fold, it is the western.
  [[nodiscard]] Point inside(double i, double j) const;
  /// On the unit sphere, with x through the first pole's meridian.
  [[nodiscard]] Vector vector_at(double i, double j) const;
  /// The ends of a cell's length.
  [[nodiscard]] std::array<Vector, 2> ends_of(int axis, double i, double j) const;
  /// The solid angle between that length and the North Pole. It is positive if it runs east.
  [[nodiscard]] double sector(int axis, double i, double j) const;
  [[nodiscard]] bool is_on_an_island(double i, double j) const;

  MeshShape shape_;
  double columns_;
  double rows_;
  double column_angle_;
  double row_angle_;
  double rim_row_;
};

}  // namespace distbench::ocean
