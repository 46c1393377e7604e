// What crosses a tripolar grid's fold, against what would happen on a sphere with no grid.

#include "tests/cases/sea.hpp"

namespace distbench::test::sea {
namespace {

using ocean::degree;
using ocean::Position;

/// These runs are long.
using OceanFoldPhysics = Ocean;

/// The meridian of 170°E meets the fold squarely, at the North Pole.
constexpr double crossing = 170 * degree;

/// With islands too small to be in the way.
OceanSetup open_arctic() {
  OceanSetup setup = plain_sea();
  setup.mesh = {.kind = ocean::GridKind::tripolar, .island_degrees = 4};
  setup.rotation = 0;
  setup.substeps = 1;
  return setup;
}

Position centre_of(const Sea<>& sea, const Cell& cell) {
  return sea.geography.mesh().position(static_cast<double>(cell.x) + 0.5,
                                       static_cast<double>(cell.y) + 0.5);
}

double bell(const Position& at, const Position& peak, double width) {
  return std::exp(-std::pow(ocean::arc_between(at, peak) / width, 2));
}

/// A bell of height one that is let go at rest, as a sum of Legendre's polynomials.
class RingWave {
 public:
  explicit RingWave(double width) : amplitudes_(120) {
    constexpr int points = 2000;
    const double step = 5 * width / points;
    for (int point = 0; point < points; ++point) {
      const double arc = (point + 0.5) * step;
      visit_polynomials(arc, [&](std::size_t n, double polynomial) {
        amplitudes_[n] += (static_cast<double>(n) + 0.5) * std::exp(-std::pow(arc / width, 2)) *
                          polynomial * std::sin(arc) * step;
      });
    }
  }

  /// `travelled` is √(gH) t over the radius.
  [[nodiscard]] double height(double arc, double travelled) const {
    double sum = 0;
    visit_polynomials(arc, [&](std::size_t n, double polynomial) {
      sum += amplitudes_[n] * polynomial * std::cos(std::sqrt(n * (n + 1)) * travelled);
    });
    return sum;
  }

 private:
  template <class Visit>
  void visit_polynomials(double arc, Visit visit) const {
    for (unsigned n = 0; n < amplitudes_.size(); ++n) visit(n, std::legendre(n, std::cos(arc)));
  }

  std::vector<double> amplitudes_;
};

/// Over the height of the crest that has crossed the fold.
double ring_wave_error(Index rows) {
  // Off the meridian, so that a fold which mirrored nothing would be seen.
  const Position source{crossing + 35 * degree, 82 * degree};
  constexpr double width = 5 * degree;
  OceanSetup setup = open_arctic();
  setup.mesh.edge_degrees = 1;
  setup.surface_at = [&](const Place& place) {
    return 0.1 * bell({place.longitude, place.latitude}, source, width);
  };
  Sea sea({2 * rows, rows, 1}, setup);
  const auto travelled = [&] {
    return std::sqrt(gravity * ocean_depth) * sea.model.time() / earth_radius;
  };
  while (travelled() < 13 * degree) sea.run(1);

  const RingWave wave(width);
  double crest_beyond = 0;
  double error = 0;
  sea.look_at(height, [&](const Cell& cell, double value) {
    // Further south, the wave has met an island.
    if (centre_of(sea, cell).latitude < 73 * degree) return;
    const double exact =
        0.1 * wave.height(ocean::arc_between(centre_of(sea, cell), source), travelled());
    if (cell.x >= rows) crest_beyond = std::max(crest_beyond, exact);
    error = std::max(error, std::abs(value - exact));
  });
  EXPECT_GT(crest_beyond, 0.015);
  return error / crest_beyond;
}

TEST_F(OceanFoldPhysics, AGravityWaveCrossesUnharmed) {
  // Five cells to the bell's width disperse it by a few percent, on any grid. A fault at the fold
  // would not fall with the square of the spacing.
  const double fine = ring_wave_error(90);
  EXPECT_LT(fine, 0.04);
  EXPECT_GT(ring_wave_error(45) / fine, 3);
}

TEST_F(OceanFoldPhysics, ABlobCrossesUnharmed) {
  // The whole sea turns about the axis through the equator at 80°E, and is over the pole at once.
  constexpr double speed = 1.5;
  constexpr double width = 6 * degree;
  const auto along_the_turn = [](double turned) {
    constexpr double aside = 5 * degree;
    const double across = std::cos(aside) * std::sin(turned);
    return Position{crossing + std::atan2(std::sin(aside), -across),
                    std::asin(std::cos(aside) * std::cos(turned))};
  };
  constexpr double start = -12 * degree;
  OceanSetup setup = open_arctic();
  setup.method.scheme = Scheme::weno5;
  setup.substeps = 30;
  setup.tracers = 3;
  setup.eastward_at = [](const Place& place) {
    return speed * std::sin(place.latitude) * std::sin(place.longitude - crossing);
  };
  setup.northward_at = [](const Place& place) {
    return speed * std::cos(place.longitude - crossing);
  };
  setup.tracer_at = [&, usual = setup.tracer_at](int tracer, const Place& place) {
    return tracer < 2 ? usual(tracer, place)
                      : bell({place.longitude, place.latitude}, along_the_turn(start), width);
  };
  Sea sea({72, 90, 1}, setup);
  const auto turned = [&] { return start + speed * sea.model.time() / earth_radius; };
  while (turned() < -start) sea.run(1);

  // The islands speed the flow between them by a few percent.
  double error = 1;
  for (int percent = 0; percent <= 5; ++percent) {
    const Position peak = along_the_turn(start + (turned() - start) * (1 + percent / 100.0));
    double worst = 0;
    sea.look_at(temperature + 2, [&](const Cell& cell, double value) {
      worst = std::max(worst, std::abs(value - bell(centre_of(sea, cell), peak, width)));
    });
    error = std::min(error, worst);
  }
  EXPECT_LT(error, 0.05);
}

TEST_F(Ocean, AFaceOnTheFoldHasOneVelocity) {
  Sea sea({45, 24, 6}, {.mesh = {ocean::GridKind::tripolar}});
  sea.run(20);
  HostField<double> v(sea.rig.domain, sea.model.state().at(northward));
  double fastest = 0;
  for_each_in({{0, 24, 0}, {45, 25, 6}}, [&](const Cell& cell) {
    EXPECT_EQ(v[cell], -(v[{44 - cell.x, cell.y, cell.z}]));
    fastest = std::max(fastest, v[cell]);
  });
  EXPECT_GT(fastest, 1e-4);
}

}  // namespace
}  // namespace distbench::test::sea
