#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "cases/nonhydrostatic/model.hpp"
#include "cases/numerics/eddy_kernels.hpp"
#include "device/fft.hpp"
#include "sweep/measure/breakdown.hpp"

#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

using nonhydrostatic::FlowWaves;
using FlowSetup = nonhydrostatic::Setup;

const bool has_fft = !device::fft_description().empty();

std::vector<bool> solvers() { return has_fft ? std::vector{true, false} : std::vector{false}; }

template <class Real = double>
struct Flow {
  Flow(const FlowSetup& setup, const Triple& size, const Triple& shape,
       const Communicator& ranks = Communicator::world())
      : rig(ranks, nonhydrostatic::model_needs(setup).partition(size, shape)),
        model(rig.domain, setup) {
    rig.domain.poison_halos(true);
    model.start();
  }

  Flow& run(int steps) {
    for (int step = 0; step < steps; ++step) model.step();
    return *this;
  }

  Flow& run_until(double time) {
    while (model.time() < time) model.step();
    return *this;
  }

  double energy() { return model.measure().kinetic_energy; }

  /// The largest difference on this rank. `whole` may hold more of the grid than this does.
  double distance_from(Flow& whole) {
    const Cell origin = to_cell(rig.domain.origin());
    const Cell other = to_cell(whole.rig.domain.origin());
    double maximum = 0;
    for (std::size_t field = 0; field < model.state().size(); ++field) {
      HostField<Real> own(rig.domain, model.state()[field]);
      HostField<Real> theirs(whole.rig.domain, whole.model.state()[field]);
      for_each_in(rig.domain.cells(), [&](const Cell& cell) {
        const double apart =
            std::abs(own[cell] - theirs[{cell.x + origin.x - other.x, cell.y + origin.y - other.y,
                                         cell.z + origin.z - other.z}]);
        maximum = std::max(maximum, std::isnan(apart) ? 1 : apart);
      });
    }
    return maximum;
  }

  Rig rig;
  nonhydrostatic::Model<Real> model;
};

Communicator this_rank_alone() {
  const Communicator world = Communicator::world();
  std::optional<Communicator> alone;
  for (int rank = 0; rank < world.size(); ++rank) {
    if (auto first = world.ordered_by(rank == world.rank() ? 0 : 1).first(1)) alone = first;
  }
  return alone.value();
}

Triple split_in_y() { return {1, Communicator::world().size(), 1}; }

/// Short waves in every field, with no symmetry.
FlowSetup rough_flow(bool uses_fft, bool walls) {
  return {.method = {Scheme::upwind3},
          .uses_fft = uses_fft,
          .walls = walls,
          .has_eddies = true,
          .convects = walls,
          .start = [](const Triple& size) {
            FlowWaves waves;
            for (int field = 0; field < 4; ++field) {
              waves[field] = test_waves(size, field);
              waves[field].mean = field == 0 ? 0.1 : 0;
            }
            return waves;
          }};
}

FlowSetup flat_vortex() {
  return {.method = {Scheme::centered2},
          .uses_fft = has_fft,
          .viscosity = 0.05,
          .start = [](const Triple& size) { return nonhydrostatic::taylor_green(size, true); }};
}

template <class Real>
void expect_no_divergence(const Triple& size, const Triple& shape, bool walls) {
  Flow<Real> flow(rough_flow(true, walls), size, shape);
  EXPECT_GT(flow.model.measure().largest_divergence, 0.1);
  EXPECT_LT(flow.run(1).model.measure().largest_divergence,
            16 * std::numeric_limits<Real>::epsilon())
      << to_text(size) << " " << to_text(shape) << " " << walls;
}

TEST(Nonhydrostatic, AnFftProjectionLeavesOnlyRoundOff) {
  if (!has_fft) GTEST_SKIP() << device::why_no_fft();
  for (const Triple& shape : all_shapes(Communicator::world().size())) {
    // The second leaves some ranks with no modes at all.
    for (const Triple& size : {Triple{19, 22, 17}, Triple{38, 22, 17},
                               Triple{2 * shape[0] + 1, 2 * shape[1], 2 * shape[2] + 1}}) {
      for (const bool walls : {false, true}) {
        expect_no_divergence<double>(size, shape, walls);
        expect_no_divergence<float>(size, shape, walls);
      }
    }
  }
}

TEST(Nonhydrostatic, TheTwoSolversAgree) {
  if (!has_fft) GTEST_SKIP() << device::why_no_fft();
  for (const bool walls : {false, true}) {
    Flow direct(rough_flow(true, walls), {12, 17, 9}, split_in_y());
    Flow iterative(rough_flow(false, walls), {12, 17, 9}, split_in_y());
    EXPECT_LT(iterative.run(2).distance_from(direct.run(2)), 1e-8) << walls;
  }
}

TEST(Nonhydrostatic, ResultsAgreeAcrossPartitions) {
  const Communicator alone = this_rank_alone();
  const Triple size{17, 18, 19};
  for (const bool uses_fft : solvers()) {
    for (const bool walls : {false, true}) {
      FlowSetup setup = rough_flow(uses_fft, walls);
      setup.time_scheme = uses_fft ? TimeScheme::rk3 : TimeScheme::ab2;
      Flow whole(setup, size, {1, 1, 1}, alone);
      whole.run(2);
      for (const Triple& shape : all_shapes(Communicator::world().size())) {
        EXPECT_LT(Flow(setup, size, shape).run(2).distance_from(whole), uses_fft ? 1e-14 : 1e-9)
            << to_text(shape) << " " << uses_fft << walls;
      }
    }
  }
}

TEST(Nonhydrostatic, WithFixedWorkCgTakesItsIterationsEvenPastConvergence) {
  FlowSetup setup = flat_vortex();
  setup.uses_fft = false;
  setup.time_scheme = TimeScheme::ab2;
  setup.iterations = 20;
  Flow<float> flow(setup, {8, 8, 2}, split_in_y());
  flow.model.fix_work();
  Stepper stepper(flow.rig.domain, flow.model);
  Breakdown breakdown = break_down(flow.rig.domain, stepper, 1);
  EXPECT_EQ(breakdown.regions["step/reduce"].calls, 40);
  EXPECT_EQ(breakdown.kernels["cg_descend"].calls, 20);
  const Accuracy accuracy = flow.model.accuracy();
  EXPECT_LT(accuracy.error, accuracy.tolerance);
}

TEST(Nonhydrostatic, AnUnconvergedSolveDoesNotVerify) {
  FlowSetup setup = rough_flow(false, true);
  setup.iterations = 3;
  Flow flow(setup, {16, 16, 16}, split_in_y());
  flow.model.fix_work();
  const Accuracy accuracy = flow.run(1).model.accuracy();
  EXPECT_GT(accuracy.error, 1000 * accuracy.tolerance);
}

/// The rest need no second rank.
class FlowPhysics : public testing::Test {
 protected:
  void SetUp() override {
    if (Communicator::world().size() > 1) GTEST_SKIP() << "it is the same on one rank";
  }

  static constexpr Triple whole{1, 1, 1};
};

TEST_F(FlowPhysics, TheFlatVortexDecaysAtItsExactRateToSecondOrder) {
  for (const Scheme scheme : {Scheme::centered2, Scheme::weno5}) {
    FlowSetup setup = flat_vortex();
    setup.method.scheme = scheme;
    const auto rate_error = [&](Index cells) {
      Flow flow(setup, {cells, cells, 3}, whole);
      const double start = flow.energy();
      const double rate = std::log(start / flow.run_until(0.5).energy()) / flow.model.time();
      return std::abs(rate / (4 * setup.viscosity) - 1);
    };
    const double coarse = rate_error(32);
    const double fine = rate_error(64);
    EXPECT_LT(fine, 1e-3);
    EXPECT_NEAR(std::log2(coarse / fine), 2, 0.15) << setup.method.name();
  }
}

TEST_F(FlowPhysics, AUniformStreamCarriesTheVortexAtItsOwnSpeed) {
  const Triple size{48, 48, 1};
  FlowSetup setup = flat_vortex();
  setup.start = [](const Triple& cells) {
    FlowWaves waves = nonhydrostatic::taylor_green(cells, true);
    waves[0].mean = 0.5;
    return waves;
  };
  Flow flow(setup, size, whole);
  const double time = flow.run_until(1).model.time();
  FlowWaves exact = setup.start(size);
  for (int axis = 0; axis < 2; ++axis) {
    exact[axis].waves[0].amplitude *= std::exp(-2 * setup.viscosity * time);
    exact[axis].waves[0].phase[0] -= 0.5 * time;
    const Field<double> component{flow.model.state()[axis]};
    EXPECT_LT(distance_from_waves(flow.rig.domain, exact[axis], component), 2e-3);
  }
}

TEST_F(FlowPhysics, WallsAreThePeriodicVortexsPlanesOfSymmetry) {
  for (const Scheme scheme : {Scheme::centered2, Scheme::weno7}) {
    FlowSetup setup{.method = {scheme}, .uses_fft = has_fft};
    Flow periodic(setup, {12, 12, 12}, whole);
    setup.walls = true;
    EXPECT_LT(Flow(setup, {12, 12, 12}, whole).run(10).distance_from(periodic.run(10)),
              has_fft ? 1e-12 : 1e-8);
  }
}

TEST_F(FlowPhysics, AHeatedLayerOverturnsAtTheRateOfLinearTheory) {
  const Triple size{64, 1, 32};
  const FlowSetup setup{
      .method = {Scheme::centered2},
      .uses_fft = has_fft,
      .walls = true,
      .convects = true,
      .viscosity = 0.005,
      .start = [](const Triple& /*size*/) {
        FlowWaves waves;
        waves[3].waves[0] = {1e-4, {2, 0, 1}, {0, 0, std::numbers::pi * (1.0 / 32 - 0.5)}};
        return waves;
      }};
  // The layer is π deep, so both wavenumbers are 2. From rest, the speed goes as exp(-νk²t)
  // sinh(σt).
  const double growth = std::sqrt(setup.instability(size) / 2);
  Flow flow(setup, size, whole);
  const double time = flow.run_until(8).model.time();
  const double speed = 1e-4 / std::sqrt(setup.instability(size)) *
                       std::exp(-8 * setup.viscosity * time) * std::sinh(growth * time);
  EXPECT_NEAR(std::sqrt(8 * flow.energy()) / speed, 1, 0.02);
}

TEST_F(FlowPhysics, SmagorinskysClosureTakesEnergyAtTheCubeOfTheStrain) {
  const Triple size{64, 64, 1};
  const double length = smagorinsky_constant * nonhydrostatic::spacing(size);
  // Along the axes |S| = 2 |cos x cos y|, and in a shear flow |S| = |sin y|.
  const double mean_cubed_cosine = 4 / (3 * std::numbers::pi);
  for (const bool shear : {false, true}) {
    for (const TimeScheme scheme : {TimeScheme::rk3, TimeScheme::ab2}) {
      FlowSetup setup = flat_vortex();
      setup.viscosity = 0;
      setup.has_eddies = true;
      setup.time_scheme = scheme;
      if (shear)
        setup.start = [](const Triple&) { return FlowWaves{WaveSet{0, {Wave{1, {0, 1, 0}}}}}; };
      Flow flow(setup, size, whole);
      const double start = flow.energy();
      const double rate = (start - flow.run(4).energy()) / flow.model.time();
      const double cubed_strain = shear ? mean_cubed_cosine : 8 * std::pow(mean_cubed_cosine, 2);
      EXPECT_NEAR(rate / (length * length * cubed_strain), 1, 0.01) << shear;
    }
  }
}

TEST(Nonhydrostatic, AFlowThatHasDecayedHoldsNoDenormalOnACpu) {
  if (device::is_gpu() || Communicator::world().size() > 1) GTEST_SKIP() << "one CPU is enough";
  for (const bool uses_fft : solvers()) {
    FlowSetup setup = flat_vortex();
    setup.uses_fft = uses_fft;
    setup.viscosity = 1;
    Flow<float> flow(setup, {6, 6, 4}, {1, 1, 1});
    // By then the exact speed is under 1e-40.
    EXPECT_LT(flow.run_until(55).energy(), 1e-12);
    for (const AnyField& field : flow.model.state()) {
      HostField<float> values(flow.rig.domain, field);
      for_each_in(flow.rig.domain.cells(), [&](const Cell& cell) {
        EXPECT_TRUE(values[cell] == 0 || std::isnormal(values[cell])) << values[cell];
      });
    }
  }
}

}  // namespace
}  // namespace distbench::test
