#pragma once

// The ocean's bits do not depend on the partition, so its physics is tested on one rank.

#include <gtest/gtest.h>

#include <cmath>

#include "cases/ocean/model.hpp"

#include "tests/support/rig.hpp"

namespace distbench::test::sea {

using ocean::earth_radius;
using ocean::earth_rotation;
using ocean::Geography;
using ocean::gravity;
using ocean::ocean_depth;
using ocean::ocean_periodic;
using ocean::Place;
using OceanSetup = ocean::Setup;

/// Places in the model's state.
inline constexpr int eastward = 0;
inline constexpr int northward = 1;
inline constexpr int height = 2;
inline constexpr int temperature = 3;

class Ocean : public testing::Test {
 protected:
  void SetUp() override {
    if (Communicator::world().size() > 1) GTEST_SKIP() << "one rank is enough";
  }
};

template <class Real = double>
struct Sea {
  Sea(const Triple& size, const OceanSetup& setup)
      : geography(setup.geography(size)),
        rig(Communicator::world(),
            Partition::even(size, {1, 1, 1}, ocean_periodic, setup.mesh.folds())),
        model(rig.domain, setup) {
    model.start();
  }

  void run(int steps) {
    for (int step = 0; step < steps; ++step) model.step();
  }

  /// Calls visit(cell, value) for each wet cell of a field.
  template <class Visit>
  void look_at(int field, Visit visit) const {
    const AnyField chosen = model.state().at(field);
    HostField<Real> host(rig.domain, chosen);
    for_each_in(chosen.layout.owned(), [&](const Cell& cell) {
      if (cell.z < geography.levels(cell.x, cell.y)) visit(cell, static_cast<double>(host[cell]));
    });
  }

  /// NaN if any value is.
  [[nodiscard]] double furthest(int field, double from = 0) const {
    double maximum = 0;
    look_at(field, [&](const Cell& /*cell*/, double value) {
      if (std::isnan(value) || std::abs(value - from) > maximum) maximum = std::abs(value - from);
    });
    return maximum;
  }

  Geography geography;
  Rig rig;
  ocean::Model<Real> model;
};

/// Of one density, with a flat floor, no wind and no friction.
inline OceanSetup plain_sea() {
  return {.method = {Scheme::centered2},
          .continents = false,
          .mixes = false,
          .wind = 0,
          .viscous_speed = 0,
          .tracer_at = [](int tracer, const Place&) { return tracer == 0 ? 4.0 : 35.0; }};
}

}  // namespace distbench::test::sea
