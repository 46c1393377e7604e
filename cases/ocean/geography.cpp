#include "cases/ocean/geography.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace distbench::ocean {
namespace {

/// An ellipse, in degrees.
struct Continent {
  double east;
  double north;
  double half_width;
  double half_height;
};

/// As on Earth, most land is in the north and on one side, and the southern ocean goes all round.
constexpr std::array continent_list{Continent{80, 48, 78, 30}, Continent{45, 0, 24, 34},
                                    Continent{140, -24, 20, 13}, Continent{265, 50, 30, 24},
                                    Continent{295, -12, 16, 30}};

double sea_floor_depth(double east, double north) {
  // Two ridges wind from south to north.
  double depth = ocean_depth;
  for (const double crest : {215.0, 335.0}) {
    const double across =
        std::remainder(east - crest - 10 * std::sin(3 * north * degree), 360.0) / 7;
    // They sink before they would meet at the North Pole.
    depth -= 1800 * std::exp(-across * across) * std::clamp((85 - north) / 10, 0.0, 1.0);
  }
  for (const auto& [centre_east, centre_north, half_width, half_height] : continent_list) {
    const double x = std::remainder(east - centre_east, 360.0) / half_width;
    const double y = (north - centre_north) / half_height;
    const double coast = 1 + 0.08 * std::sin(7 * east * degree) * std::cos(9 * north * degree);
    // The slope from the shore to the deep is eight degrees wide.
    const double offshore = (std::hypot(x, y) - coast) * std::min(half_width, half_height) / 8;
    depth = std::min(depth, ocean_depth * offshore);
  }
  return depth;
}

/// `weights` are of equal stretches of the axis.
std::vector<Index> cuts_by_weight(const std::vector<double>& weights, Index cells, Index pieces,
                                  Index minimum) {
  std::vector<double> before(weights.size() + 1);
  std::partial_sum(weights.begin(), weights.end(), before.begin() + 1);
  std::vector<Index> cuts{0};
  for (Index piece = 1; piece < pieces; ++piece) {
    const double wanted = before.back() * static_cast<double>(piece) / static_cast<double>(pieces);
    const auto stretch =
        std::upper_bound(before.begin(), before.end() - 1, wanted) - before.begin() - 1;
    const double within = weights[stretch] > 0 ? (wanted - before[stretch]) / weights[stretch] : 0;
    const Index cut =
        std::llround((static_cast<double>(stretch) + within) * static_cast<double>(cells) /
                     static_cast<double>(weights.size()));
    cuts.push_back(
        std::min(std::max(cut, cuts.back() + minimum), cells - (pieces - piece) * minimum));
  }
  cuts.push_back(cells);
  return cuts;
}

}  // namespace

Geography::Geography(const Triple& size, bool continents, const MeshShape& shape)
    : size_(size), continents_(continents), mesh_(size[0], size[1], shape) {
  // The deepest levels are about seven times as thick as the first.
  for (Index k = 0; k <= size[2]; ++k) {
    const double share = static_cast<double>(k) / static_cast<double>(size[2]);
    interfaces_.push_back(ocean_depth * share * (0.25 + 0.75 * share));
  }
}

Index Geography::levels(Index i, Index j) const {
  const double x = static_cast<double>(i) + 0.5;
  const double y = static_cast<double>(j) + 0.5;
  const Index rows_to_a_wall = size_[1] * (mesh_.shape().folds() ? 2 : 1);
  if (j < 0 || j >= rows_to_a_wall || mesh_.is_by_a_pole(x, y)) return 0;
  if (!continents_) return size_[2];
  const auto [longitude, latitude] = mesh_.position(x, y);
  const double depth = sea_floor_depth(longitude / degree, latitude / degree);
  // Waves on a shallower shelf could lay it dry.
  constexpr double min_depth = 200;
  if (depth < min_depth) return 0;
  return std::ranges::lower_bound(interfaces_, depth) - interfaces_.begin();
}

double Geography::time_step(int substeps, TimeScheme scheme) const {
  constexpr double fastest_current = 1.5;
  constexpr double fastest_internal_wave = 4;
  constexpr double fastest_upwelling = 1e-3;
  const double spacing = mesh_.min_spacing();
  return std::min({0.7 * spacing / std::sqrt(gravity * ocean_depth) / substep_share(substeps),
                   0.4 * spacing / fastest_internal_wave,
                   courant_limit(scheme) * spacing / fastest_current,
                   courant_limit(scheme) * dz(0) / fastest_upwelling,
                   // The momentum's AB2 damps an inertial oscillation only while it is resolved.
                   0.25 / (2 * earth_rotation)});
}

Partition::Cuts Geography::wet_cuts(const Triple& shape, const Triple& min_cells) const {
  // The land is smooth, so a coarse look will do, and a plan for a huge grid stays quick.
  const Geography coarse({std::min<Index>(size_[0], 180), std::min<Index>(size_[1], 90), size_[2]},
                         continents_, mesh_.shape());
  std::vector<double> columns(coarse.size_[0]);
  std::vector<double> rows(coarse.size_[1]);
  for (Index j = 0; j < std::ssize(rows); ++j) {
    for (Index i = 0; i < std::ssize(columns); ++i) {
      const auto wet = static_cast<double>(coarse.levels(i, j));
      columns[i] += wet;
      rows[j] += wet;
    }
  }
  return {cuts_by_weight(columns, size_[0], shape[0], min_cells[0]),
          cuts_by_weight(rows, size_[1], shape[1], min_cells[1]), std::vector<Index>{0, size_[2]}};
}

}  // namespace distbench::ocean
