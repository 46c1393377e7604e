#include <complex>
#include <numbers>

#include "decomposition/field_checks.hpp"

#include "tests/cases/sea.hpp"

namespace distbench::test::sea {
namespace {

constexpr std::array grids{ocean::GridKind::latitude_longitude, ocean::GridKind::tripolar};

TEST_F(Ocean, StaysAtRestOverItsSeaFloorWhenStratified) {
  for (const ocean::GridKind grid : grids) {
    Sea sea({48, 24, 12},
            {.mesh = {grid}, .wind = 0, .tracer_at = [](int tracer, const Place& place) {
               return tracer == 0 ? 2 + 20 * std::exp(-place.depth / 700) : 34 + place.depth / 4000;
             }});
    const auto scalars = [&] {
      const std::vector<AnyField> state = sea.model.state();
      return checksum(sea.rig.domain, {state.begin() + height, state.end()});
    };
    const std::uint64_t before = scalars();
    sea.run(50);
    EXPECT_EQ(sea.furthest(eastward), 0);
    EXPECT_EQ(sea.furthest(northward), 0);
    EXPECT_EQ(scalars(), before);
  }
}

template <class Real>
void expect_conservation(TimeScheme scheme, ocean::GridKind grid) {
  OceanSetup setup{.time_scheme = scheme, .tracers = 3, .mesh = {grid}};
  setup.tracer_at = [usual = setup.tracer_at](int tracer, const Place& place) {
    return tracer == 2 ? 1.25 : usual(tracer, place);
  };
  // A surface that sloshes by metres would show any quarrel between it and the tracers.
  setup.surface_at = [](const Place& place) {
    return 5 * std::sin(3 * place.longitude) * std::cos(place.latitude);
  };
  Sea<Real> sea({48, 24, 12}, setup);
  constexpr int steps = 40;
  sea.run(steps);
  constexpr double epsilon = std::numeric_limits<Real>::epsilon();
  EXPECT_GT(sea.furthest(height), 0.1);
  EXPECT_LE(sea.model.accuracy().error, 4 * epsilon);
  EXPECT_LE(sea.furthest(temperature + 2, 1.25), steps * epsilon);
}

TEST_F(Ocean, ConservesVolumeAndContentAndKeepsAUniformTracerUniform) {
  for (const TimeScheme scheme : {TimeScheme::rk3, TimeScheme::ab2}) {
    for (const ocean::GridKind grid : grids) {
      expect_conservation<double>(scheme, grid);
      expect_conservation<float>(scheme, grid);
    }
  }
}

TEST_F(Ocean, CarriesAGravityWaveAtTheRootOfGH) {
  // A narrow channel along the equator, with one wave around it that travels east.
  const double speed = std::sqrt(gravity * ocean_depth);
  OceanSetup setup = plain_sea();
  setup.mesh.edge_degrees = 2;
  setup.rotation = 0;
  setup.surface_at = [](const Place& place) { return 0.1 * std::cos(place.longitude); };
  setup.eastward_at = [&](const Place& place) {
    return 0.1 * speed / ocean_depth * std::cos(place.longitude);
  };
  Sea sea({128, 2, 2}, setup);
  sea.run(40);
  std::complex<double> wave;
  sea.look_at(height, [&](const Cell& cell, double value) {
    wave +=
        value *
        std::polar(1.0, sea.geography.mesh().nominal_longitude(static_cast<double>(cell.x) + 0.5)) /
        128.0;
  });
  const double turn = speed * sea.model.time() / earth_radius;
  ASSERT_GT(turn, 1);
  ASSERT_LT(turn, std::numbers::pi);
  EXPECT_NEAR(std::arg(wave) / turn, 1, 0.01);
  EXPECT_NEAR(std::abs(wave), 0.1, 0.002);
}

TEST_F(Ocean, HoldsAJetInGeostrophicBalanceAndNoOther) {
  // For u = U cos³φ, the slope g ∂η/∂φ is -(2 Ω a sin φ + u tan φ) u.
  constexpr double peak = 0.2;
  for (const bool balanced : {true, false}) {
    OceanSetup setup = plain_sea();
    setup.eastward_at = [](const Place& place) {
      return peak * std::pow(std::cos(place.latitude), 3);
    };
    setup.surface_at = [&](const Place& place) {
      const double cosine = std::cos(place.latitude);
      const double slope_sum = earth_rotation * earth_radius * peak * std::pow(cosine, 4) / 2 +
                               peak * peak * std::pow(cosine, 6) / 6;
      return balanced ? slope_sum / gravity : 0;
    };
    Sea sea({8, 60, 2}, setup);
    double stray = 0;
    // About ten days.
    for (int look = 0; look < 100; ++look) {
      sea.run(5);
      stray = std::max(stray, sea.furthest(northward));
      sea.look_at(eastward, [&](const Cell& cell, double value) {
        stray = std::max(
            stray,
            std::abs(value - setup.eastward_at({0, sea.geography.mesh().nominal_latitude(
                                                       static_cast<double>(cell.y) + 0.5)})));
      });
    }
    EXPECT_EQ(stray < 0.01 * peak, balanced) << stray;
    EXPECT_LT(sea.furthest(eastward), 2 * peak);
  }
}

TEST_F(Ocean, CarriesATracerWithTheCurrent) {
  OceanSetup setup = plain_sea();
  setup.mesh.edge_degrees = 2;
  setup.rotation = 0;
  setup.tracers = 3;
  setup.method.scheme = Scheme::weno5;
  setup.eastward_at = [](const Place&) { return 1.0; };
  setup.tracer_at = [usual = setup.tracer_at](int tracer, const Place& place) {
    return tracer == 2 ? 2 + std::cos(4 * place.longitude) : usual(tracer, place);
  };
  for (const TimeScheme scheme : {TimeScheme::rk3, TimeScheme::ab2}) {
    setup.time_scheme = scheme;
    Sea sea({96, 1, 1}, setup);
    sea.run(400);
    const double turn = sea.model.time() / earth_radius;
    sea.look_at(temperature + 2, [&](const Cell& cell, double value) {
      EXPECT_NEAR(value,
                  2 + std::cos(4 * (sea.geography.mesh().nominal_longitude(
                                        static_cast<double>(cell.x) + 0.5) -
                                    turn)),
                  1e-3);
    });
  }
}

TEST_F(Ocean, MixesAnUnstableColumnAtTheFullRate) {
  // The gravest mode of the diffusion equation, with cold water on top.
  OceanSetup setup = plain_sea();
  setup.mixes = true;
  setup.tracer_at = [](int tracer, const Place& place) {
    return tracer == 0 ? 4 - std::cos(std::numbers::pi * place.depth / ocean_depth) : 35;
  };
  Sea sea({1, 1, 60}, setup);
  const double before = sea.furthest(temperature, 4);
  sea.run(200);
  const double rate = 0.01 * std::pow(std::numbers::pi / ocean_depth, 2);
  EXPECT_NEAR(std::log(before / sea.furthest(temperature, 4)) / (rate * sea.model.time()), 1, 0.02);
}

TEST_F(Ocean, StaysStableForTwoThousandSteps) {
  for (const ocean::GridKind grid : grids) {
    Sea<float> sea({40, 20, 8}, {.mesh = {grid}});
    sea.run(2000);
    EXPECT_GT(sea.furthest(eastward), 0.01);
    EXPECT_LT(sea.furthest(eastward), 1.5);
    EXPECT_LT(sea.furthest(height), 5);
    EXPECT_LT(sea.furthest(temperature, 15), 14);
  }
}

TEST_F(Ocean, StaysStableWithTheFewestSubsteps) {
  for (const ocean::GridKind grid : grids) {
    for (const int substeps : {1, 2}) {
      Sea<float> sea({24, 16, 4}, {.method = {Scheme::centered2},
                                   .time_scheme = TimeScheme::ab2,
                                   .substeps = substeps,
                                   .mesh = {grid}});
      sea.run(6000);
      EXPECT_LT(sea.furthest(eastward), 0.5) << substeps;
      EXPECT_LT(sea.furthest(height), 4) << substeps;
    }
  }
}

}  // namespace
}  // namespace distbench::test::sea
