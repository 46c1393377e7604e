#include "cases/ocean/metrics.hpp"

#include <algorithm>
#include <cmath>

namespace distbench::ocean {
namespace {

/// Lengths and areas vanish at a pole. That is on land, but must stay finite under its mask.
double inverse_of(double extent) { return 1 / std::max(extent, 1.0); }

/// Trade winds, westerlies and polar easterlies.
double wind_along(int axis, const Mesh& mesh, const Setup& setup, double i, double j) {
  return -setup.wind * std::sin(6 * std::abs(mesh.position(i, j).latitude)) *
         mesh.heading(axis, i, j).east;
}

double viscosity_at(const Mesh& mesh, const Setup& setup, double i, double j) {
  return setup.viscous_speed * std::min(mesh.length(0, i, j), mesh.length(1, i, j));
}

}  // namespace

double metric_of(metric::Name name, const Mesh& mesh, const Setup& setup, Index i, Index j) {
  const auto west = static_cast<double>(i);
  const auto south = static_cast<double>(j);
  const double x = west + 0.5;
  const double y = south + 0.5;
  switch (name) {
    case metric::width_x:
      return mesh.length(1, west, y);
    case metric::width_y:
      return mesh.length(0, x, south);
    case metric::per_width_x:
      return inverse_of(mesh.length(1, west, y));
    case metric::per_width_y:
      return inverse_of(mesh.length(0, x, south));
    case metric::gap_x:
      return mesh.length(0, west, y);
    case metric::gap_y:
      return mesh.length(1, x, south);
    case metric::per_gap_x:
      return inverse_of(mesh.length(0, west, y));
    case metric::per_gap_y:
      return inverse_of(mesh.length(1, x, south));
    case metric::wind_x:
      return wind_along(0, mesh, setup, west, y);
    case metric::wind_y:
      return wind_along(1, mesh, setup, x, south);
    case metric::per_area:
      return inverse_of(mesh.area(x, y));
    case metric::viscosity_per_area:
      return viscosity_at(mesh, setup, x, y) * inverse_of(mesh.area(x, y));
    case metric::per_corner_area:
      return inverse_of(mesh.area(west, south));
    case metric::corner_viscosity:
      return viscosity_at(mesh, setup, west, south);
    case metric::coriolis:
      return 2 * setup.rotation * std::sin(mesh.position(west, south).latitude);
    case metric::count:
      break;
  }
  return 0;
}

}  // namespace distbench::ocean
