// What must hold for every built-in case.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cases/numerics/advection_stage.hpp"
#include "decomposition/field_checks.hpp"
#include "device/runtime.hpp"
#include "results/point_names.hpp"
#include "sweep/measure/breakdown.hpp"
#include "sweep/measure/needs_check.hpp"
#include "sweep/measure/stepper.hpp"
#include "sweep/plan/footprint.hpp"
#include "sweep/plan/plan.hpp"
#include "timing/recorder.hpp"

#include "tests/support/allocation_count.hpp"
#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

const Catalogue catalogue = built_in_catalogue();

Plan every_case(const Triple& size, int ranks) {
  Plan plan = make_plan({.matrix = {.cases = {"all"},
                                    .sizes = {size},
                                    .precisions = {Precision::f64, Precision::f32}}},
                        catalogue, ranks);
  // The other half of nonhydrostatic's code. In f32, cg is soon done.
  const Matrix others{.cases = {"nonhydrostatic"},
                      .sizes = {size},
                      .precisions = {Precision::f32},
                      .options = {{"solver", {"cg"}},
                                  {"iterations", {"3"}},
                                  {"closure", {"smagorinsky"}},
                                  {"flow", {"convection"}},
                                  {"stepper", {"ab2"}},
                                  {"scheme", {"centered2"}}}};
  plan.push_back(make_plan({.matrix = others}, catalogue, ranks).front());
  const Matrix stormy{.cases = {"atmosphere"},
                      .sizes = {size},
                      .precisions = {Precision::f32},
                      .options = {{"dynamics", {"compressible"}},
                                  {"microphysics", {"1m-equilibrium"}},
                                  {"substeps", {"3"}},
                                  {"closure", {"smagorinsky"}},
                                  {"scheme", {"centered2"}}}};
  plan.push_back(make_plan({.matrix = stormy}, catalogue, ranks).front());
  return plan;
}

/// Transforms and global sums round differently under another partition, and sums with overlap too.
bool ignores_the_partition(const PlannedPoint& point) {
  const auto dynamics = point.key.options.find("dynamics");
  return point.key.case_name != "nonhydrostatic" &&
         (dynamics == point.key.options.end() || dynamics->second == "compressible");
}

struct Running {
  Running(const PlannedPoint& point, const Communicator& ranks, const Triple& shape,
          const DomainOptions& options = {},
          const TransportKind& kind = catalogue.transports.front())
      : rig(ranks, point.needs.partition(point.global_size, shape), options, kind),
        simulation(point.chosen_case->create(rig.domain, point.precision, point.options)),
        stepper(rig.domain, *simulation) {
    simulation->start();
  }

  std::uint64_t verified_checksum() {
    rig.domain.poison_halos(true);
    stepper.run(verification_steps);
    const Accuracy accuracy = simulation->accuracy();
    EXPECT_LE(accuracy.error, accuracy.tolerance);
    return checksum(rig.domain, simulation->state());
  }

  Rig rig;
  std::unique_ptr<Simulation> simulation;
  Stepper stepper;
};

std::uint64_t checksum_on_one_rank(const PlannedPoint& point, const Communicator& world) {
  const std::optional<Communicator> first = world.first(1);
  const std::uint64_t alone = first ? Running(point, *first, {1, 1, 1}).verified_checksum() : 0;
  world.sleeping_barrier();
  return world.sum(alone);
}

TEST(EveryCase, ChecksumsAgreeBitForBitAcrossPartitions) {
  const Communicator world = Communicator::world();
  std::set<std::uint64_t> distinct;
  Plan plan = every_case({37, 29, 25}, world.size());
  std::erase_if(plan, std::not_fn(ignores_the_partition));
  for (const PlannedPoint& point : plan) {
    const std::uint64_t alone = checksum_on_one_rank(point, world);
    distinct.insert(alone);
    for (const Triple& shape : all_shapes(world.size())) {
      if (shape[2] > 1 && !point.needs.splittable[2]) continue;
      EXPECT_EQ(Running(point, world, shape).verified_checksum(), alone)
          << describe_problem(point.key) << " " << to_text(shape);
    }
  }
  EXPECT_EQ(distinct.size(), plan.size());
}

TEST(EveryCase, ChecksumsAgreeBitForBitAcrossTransportsAndOverlap) {
  const Communicator world = Communicator::world();
  const std::vector<TransportKind> transports = usable_transports(world);
  // Long rows, so that the interior's ends move onto cache lines.
  for (const PlannedPoint& point : every_case({131 * world.size(), 7, 7}, world.size())) {
    const Triple shape{world.size(), 1, 1};
    for (const bool overlap : {true, false}) {
      const std::uint64_t expected =
          ignores_the_partition(point)
              ? checksum_on_one_rank(point, world)
              : Running(point, world, shape, {overlap, true}).verified_checksum();
      for (const TransportKind& kind : transports) {
        EXPECT_EQ(Running(point, world, shape, {overlap, true}, kind).verified_checksum(), expected)
            << describe_problem(point.key) << " " << kind.name << " " << overlap;
      }
    }
  }
}

TEST(EveryCase, EveryWayOfAdvectingVerifiesAndIgnoresThePartition) {
  const Communicator world = Communicator::world();
  const Matrix matrix{.cases = {"advection"},
                      .sizes = {{5 * world.size() + 1, 11, 10}},
                      .precisions = {Precision::f64, Precision::f32},
                      .options = {{"scheme", AdvectionMethod::scheme_option().choices},
                                  {"stepper", {"rk3", "ab2"}},
                                  {"kernel", {"tuned", "plain"}},
                                  {"tracers", {"2"}}}};
  for (const PlannedPoint& point : make_plan({.matrix = matrix}, catalogue, world.size())) {
    SCOPED_TRACE(describe_problem(point.key));
    EXPECT_EQ(Running(point, world, point.key.partition).verified_checksum(),
              checksum_on_one_rank(point, world));
  }
}

TEST(EveryCase, EveryWayOfRunningTheOceanVerifiesAndGivesTheSameBits) {
  const Communicator world = Communicator::world();
  const std::vector<std::map<std::string, std::string>> physics{
      {{"scheme", "centered2"}, {"stepper", "ab2"}, {"closure", "none"}, {"bathymetry", "flat"}},
      {{"scheme", "weno9"}, {"tracers", "3"}},
      {{"scheme", "upwind3"}, {"stepper", "ab2"}},
      {{"grid", "tripolar"}},
      {{"grid", "tripolar"}, {"scheme", "centered2"}, {"bathymetry", "flat"}, {"substeps", "1"}}};
  for (const auto& options : physics) {
    Matrix matrix{
        .cases = {"ocean"},
        .sizes = {{67, 41, 11}},
        .precisions = {Precision::f32},
        .options = {
            {"substeps", {"5"}}, {"barotropic", {"each", "wide"}}, {"balance", {"cells", "wet"}}}};
    for (const auto& [name, value] : options) matrix.options[name] = {value};
    const Plan plan = make_plan({.matrix = matrix}, catalogue, world.size());
    const std::uint64_t alone = checksum_on_one_rank(plan.front(), world);
    for (const PlannedPoint& point : plan) {
      for (const Triple& shape : all_shapes(world.size())) {
        if (shape[2] > 1) continue;
        EXPECT_EQ(Running(point, world, shape).verified_checksum(), alone)
            << describe_problem(point.key) << " " << to_text(shape);
      }
    }
  }
}

TEST(EveryCase, TheOceanGivesTheSameBitsWhereWholePatchesAreLand) {
  const Communicator world = Communicator::world();
  const Matrix matrix{
      .cases = {"ocean"},
      .sizes = {{360, 180, 2}},
      .precisions = {Precision::f32},
      .options = {{"substeps", {"4"}}, {"scheme", {"upwind3"}}, {"stepper", {"rk3", "ab2"}}}};
  for (const PlannedPoint& point : make_plan({.matrix = matrix}, catalogue, world.size())) {
    // Overlap cuts the rank into boxes, whose patches differ from those of the whole.
    EXPECT_EQ(
        Running(point, world, point.key.partition, {.self_messages = true}).verified_checksum(),
        checksum_on_one_rank(point, world));
  }
}

TEST(EveryCase, EachKernelOfAStepHasARoofline) {
  const Communicator world = Communicator::world();
  for (const PlannedPoint& point : every_case({24, 24, 24}, world.size())) {
    Running running(point, world, point.key.partition);
    running.simulation->fix_work();
    for (const auto& [name, total] : break_down(running.rig.domain, running.stepper, 1).kernels) {
      EXPECT_GT(total.work.bytes, 0) << name;
    }
  }
}

TEST(EveryCase, AStepMovesTheValuesThatItsEquationsDo) {
  const Communicator world = Communicator::world();
  struct Count {
    const char* name;
    std::map<std::string, std::vector<std::string>> options;
    double values;
  };
  // Each stage reads a tracer and the velocity, and rk3's three updates move five values. In the
  // ocean, the dynamics move 24 and the mixing 15. Under cg, one level of w in 24 is a wall.
  const std::vector<Count> counts{
      {"diffusion", {}, 2},
      {"halo", {}, 0},
      {"advection", {}, 9 + 8},
      {"advection", {{"tracers", {"3"}}}, 9 + 3 * 8},
      {"ocean", {}, 24 + 15 + 2 * 17},
      {"ocean", {{"stepper", {"ab2"}}, {"closure", {"none"}}}, 24 + 2 * 9},
      {"nonhydrostatic",
       {{"solver", {"cg"}}, {"iterations", {"2"}}},
       14 * (3 - 1.0 / 24) + 3 * (11 + 24)}};
  for (const auto& [name, options, values] : counts) {
    const Matrix matrix{.cases = {name}, .sizes = {{24, 24, 24}}, .options = options};
    const PlannedPoint point = make_plan({.matrix = matrix}, catalogue, world.size()).at(0);
    Running running(point, world, point.key.partition, {.self_messages = true});
    running.simulation->fix_work();
    const Breakdown breakdown = break_down(running.rig.domain, running.stepper, 1);
    EXPECT_NEAR(bytes_per_cell(*running.simulation, running.rig.domain, breakdown), 8 * values,
                1e-9)
        << name;
  }
}

// The timed first step comes before verification.
TEST(EveryCase, StartingAgainForgetsEarlierSteps) {
  const Communicator world = Communicator::world();
  for (const PlannedPoint& point : every_case({26, 24, 12}, world.size())) {
    ASSERT_EQ(point.refusal.text, "");
    Running again(point, world, point.key.partition);
    again.simulation->fix_work();
    again.stepper.run(3);
    again.simulation->start();
    EXPECT_EQ(again.verified_checksum(),
              Running(point, world, point.key.partition).verified_checksum())
        << describe_point(point.key);
  }
}

TEST(EveryCase, VerifiesAtTheSmallestSize) {
  const Communicator world = Communicator::world();
  for (PlannedPoint point : every_case({64, 64, 64}, world.size())) {
    point.global_size = point.needs.halo;
    point.global_size[1] *= world.size();
    Running(point, world, {1, world.size(), 1}).verified_checksum();
  }
}

TEST(EveryCase, TheBreakdownTimesALoneRanksSubstepsAsAWhole) {
  const Communicator world = Communicator::world();
  if (world.size() > 1) GTEST_SKIP() << "messages part the substeps";
  struct Marks final : EventClock, device::LaunchObserver {
    bool mark() override { return ++count > 0; }
    double read() override { return 1; }
    void before_launch(const device::Stream& /*stream*/, const device::LaunchWork& work) override {
      if (work.label == std::string("barotropic_substep")) substeps.push_back(work);
    }
    void after_launch(const device::Stream& /*stream*/) override { count += 2; }

    std::size_t count = 0;
    std::vector<device::LaunchWork> substeps;
  };
  std::set<std::size_t> marks_in_a_step;
  for (const int substeps : {5, 30}) {
    const Matrix matrix{.cases = {"ocean"},
                        .sizes = {{24, 12, 3}},
                        .options = {{"substeps", {std::to_string(substeps)}}}};
    Running running(make_plan({.matrix = matrix}, catalogue, 1).front(), world, {1, 1, 1});
    running.stepper.run(1);
    Marks marks;
    running.rig.domain.recorder().time_with(&marks);
    running.rig.domain.observe_launches(&marks);
    running.stepper.run(1);
    ASSERT_EQ(marks.substeps.size(), 1);
    EXPECT_EQ(marks.substeps[0].launches, substeps);
    EXPECT_EQ(marks.substeps[0].cells, substeps * 24 * 12);
    marks_in_a_step.insert(marks.count);
  }
  EXPECT_EQ(marks_in_a_step.size(), 1);
}

TEST(EveryCase, AStepAllocatesNothing) {
  if (device::is_emulated()) GTEST_SKIP() << "the emulator's queues allocate";
  const Communicator world = Communicator::world();
  for (const PlannedPoint& point : every_case({32, 32, 32}, world.size())) {
    Running running(point, world, point.key.partition, {.self_messages = true});
    running.simulation->fix_work();
    running.stepper.run(2);
    const std::int64_t before = allocation_count();
    running.stepper.run(4);
    EXPECT_EQ(allocation_count(), before) << point.key.case_name;
  }
}

TEST(EveryCase, TakesTheMemoryThatThePlanSays) {
  const Communicator world = Communicator::world();
  for (const PlannedPoint& point : every_case({96, 96, 96}, world.size())) {
    const std::int64_t before = device::allocated_bytes();
    Running running(point, world, point.key.partition);
    const double taken = world.max(static_cast<double>(device::allocated_bytes() - before));
    const Footprint planned = footprint_of(point);
    // Small tables are not in the plan.
    const double share = taken / (planned.device_bytes() + planned.staging_bytes);
    EXPECT_GE(share, 1) << point.key.case_name;
    EXPECT_LE(share, 1.02) << point.key.case_name;
    double state_bytes = 0;
    for (const AnyField& field : running.simulation->state()) {
      state_bytes += field.layout.owned().cells() * field.layout.value_bytes;
    }
    EXPECT_EQ(world.rounded_sum(state_bytes), snapshot_bytes(point));
    EXPECT_NO_THROW(check_needs(point.needs, running.rig.domain, *running.simulation));
  }
}

}  // namespace
}  // namespace distbench::test
