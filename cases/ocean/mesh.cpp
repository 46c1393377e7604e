#include "cases/ocean/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace distbench::ocean {
namespace {

/// The poles are opposite each other, in the two northern continents.
constexpr Position first_pole{80 * degree, 60 * degree};
constexpr double quarter_turn = 90 * degree;

/// How far from the North Pole a latitude is, in a stereographic projection.
double projected_radius(double latitude) { return std::tan((quarter_turn - latitude) / 2); }

double dot(const std::array<double, 3>& one, const std::array<double, 3>& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

std::array<double, 3> unit_vector(const Position& at) {
  return {std::cos(at.latitude) * std::cos(at.longitude),
          std::cos(at.latitude) * std::sin(at.longitude), std::sin(at.latitude)};
}

double arc_of(const std::array<double, 3>& one, const std::array<double, 3>& other) {
  const double chord = std::hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
  return 2 * std::asin(std::min(chord / 2, 1.0));
}

}  // namespace

double arc_between(const Position& one, const Position& other) {
  return arc_of(unit_vector(one), unit_vector(other));
}

Mesh::Mesh(Index columns, Index rows, const MeshShape& shape)
    : shape_(shape),
      columns_(static_cast<double>(columns)),
      rows_(static_cast<double>(rows)),
      column_angle_(360 * degree / columns_),
      row_angle_((shape.edge_degrees + shape.north_degrees()) * degree / rows_),
      rim_row_(shape.folds() ? (shape.edge_degrees * degree + first_pole.latitude) / row_angle_
                             : std::numeric_limits<double>::infinity()) {}

double Mesh::nominal_longitude(double i) const {
  return (shape_.folds() ? first_pole.longitude : 0) + 360 * degree * (i / columns_);
}

double Mesh::nominal_latitude(double j) const {
  return degree *
         std::lerp(-shape_.edge_degrees, shape_.north_degrees(), std::clamp(j / rows_, 0.0, 1.0));
}

Mesh::Point Mesh::inside(double i, double j) const {
  const auto wrapped = [this](double column) {
    return column - columns_ * std::floor(column / columns_);
  };
  const bool is_beyond = j > rows_ || (j == rows_ && wrapped(i) > columns_ / 2);
  if (shape_.folds() && is_beyond) return {wrapped(-i), 2 * rows_ - j, true};
  return {wrapped(i), j};
}

Mesh::Vector Mesh::vector_at(double i, double j) const {
  const Point point = inside(i, j);
  const double turn = column_angle_ * point.i;
  const double latitude = nominal_latitude(point.j);
  if (point.j <= rim_row_) return unit_vector({turn, latitude});
  // In the projection, a row is an arc from pole to pole, which leaves them at this angle to the
  // fold. So half way between them, it has its nominal latitude.
  const double rim = projected_radius(first_pole.latitude);
  const double angle = 2 * std::atan(projected_radius(latitude) / rim);
  const double scale = rim / (1 + std::cos(angle) * std::abs(std::sin(turn)));
  const double x = scale * std::cos(turn);
  const double y = scale * std::sin(angle) * std::sin(turn);
  const double square = x * x + y * y;
  return {2 * x / (1 + square), 2 * y / (1 + square), (1 - square) / (1 + square)};
}

Position Mesh::position(double i, double j) const {
  const Point point = inside(i, j);
  Position at{nominal_longitude(point.i), nominal_latitude(point.j)};
  if (point.j > rim_row_) {
    const auto [x, y, z] = vector_at(i, j);
    at = {first_pole.longitude + std::atan2(y, x) + 360 * degree, std::atan2(z, std::hypot(x, y))};
  }
  return {std::fmod(at.longitude, 360 * degree), at.latitude};
}

std::array<Mesh::Vector, 2> Mesh::ends_of(int axis, double i, double j) const {
  const double half_x = axis == 0 ? 0.5 : 0;
  const double half_y = 0.5 - half_x;
  return {vector_at(i - half_x, j - half_y), vector_at(i + half_x, j + half_y)};
}

double Mesh::length(int axis, double i, double j) const {
  const Point point = inside(i, j);
  if (axis == 0 && point.j <= rim_row_) {
    return earth_radius * std::cos(nominal_latitude(point.j)) * column_angle_;
  }
  if (!reaches_the_cap(point.j)) return earth_radius * row_angle_;
  const auto [from, to] = ends_of(axis, i, j);
  return earth_radius * arc_of(from, to);
}

double Mesh::sector(int axis, double i, double j) const {
  if (axis == 0 && j <= rim_row_) return (1 - std::sin(nominal_latitude(j))) * column_angle_;
  // A triangle's solid angle, by the formula of Van Oosterom and Strackee.
  const auto [from, to] = ends_of(axis, i, j);
  return 2 * std::atan2(from[0] * to[1] - from[1] * to[0], 1 + from[2] + to[2] + dot(from, to));
}

double Mesh::area(double i, double j) const {
  const auto [x, y, is_mirrored] = inside(i, j);
  const double solid_angle = reaches_the_cap(y) ? sector(0, x, y - 0.5) + sector(1, x + 0.5, y) -
                                                      sector(0, x, y + 0.5) - sector(1, x - 0.5, y)
                                                : 2 * std::cos(nominal_latitude(y)) *
                                                      std::sin(row_angle_ / 2) * column_angle_;
  return earth_radius * earth_radius * solid_angle;
}

Heading Mesh::heading(int axis, double i, double j) const {
  const Point point = inside(i, j);
  Heading along{axis == 0 ? 1.0 : 0.0, axis == 0 ? 0.0 : 1.0};
  if (point.j > rim_row_) {
    const auto [from, to] = ends_of(axis, point.i, point.j);
    const Vector chord{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    Position at = position(i, j);
    at.longitude -= first_pole.longitude;
    const double angle =
        std::atan2(dot(chord, unit_vector({at.longitude, at.latitude + quarter_turn})),
                   dot(chord, unit_vector({at.longitude + quarter_turn, 0})));
    along = {std::cos(angle), std::sin(angle)};
  }
  return point.is_mirrored ? Heading{-along.east, -along.north} : along;
}

bool Mesh::is_on_an_island(double i, double j) const {
  Vector here = vector_at(i, j);
  here[0] = std::abs(here[0]);
  return arc_of(here, unit_vector({0, first_pole.latitude})) < shape_.island_degrees * degree;
}

bool Mesh::is_by_a_pole(double i, double j) const {
  if (!shape_.folds()) return false;
  const Point point = inside(i, j);
  // On a coarse grid, a cell may touch a pole, and yet have its centre far from it.
  const bool touches =
      reaches_the_cap(point.j) && std::abs(std::remainder(point.i, columns_ / 2)) <= 0.5;
  return touches || is_on_an_island(i, j);
}

double Mesh::min_spacing() const {
  double minimum = 1 / std::hypot(1 / length(0, 0, 0), 1 / length(1, 0, 0));
  if (!shape_.folds()) return minimum;
  // The mapping is smooth, so a look at a quarter of a cap of one fixed size will do.
  constexpr Index looks = 1440;
  const Mesh fine(looks, looks / 2, shape_);
  for (Index row = looks / 2 - 1; static_cast<double>(row) > fine.rim_row_; --row) {
    for (Index column = 0; column < looks / 4; ++column) {
      const double i = static_cast<double>(column) + 0.5;
      const double j = static_cast<double>(row) + 0.5;
      if (fine.is_on_an_island(i, j)) continue;
      minimum = std::min(minimum, 1 / std::hypot(columns_ / fine.columns_ / fine.length(0, i, j),
                                                 rows_ / fine.rows_ / fine.length(1, i, j)));
    }
  }
  return minimum;
}

}  // namespace distbench::ocean
