#include "analysis/causes/diagnosis.hpp"

#include <gmock/gmock.h>

#include "analysis/causes/rivals.hpp"
#include "analysis/causes/verdict.hpp"
#include "analysis/scaling/loss.hpp"

#include "tests/support/synthetic.hpp"
#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A weak sweep whose baseline takes a second, with the evidence of a calm machine.
class Causes : public testing::Test {
 protected:
  Point& measure(std::int64_t ranks, const Step& step) {
    inputs = inputs_with({point_with(1, {}), point_with(ranks, step)});
    for (Point& point : inputs.results.points) {
      point.evidence.disturbance = synthetic_evidence(point.key.ranks, 1).disturbance;
    }
    Point& point = inputs.results.points[1];
    point.evidence.waiting = {.steps = 10, .transfer_seconds = {step.halo, 0, step.reduce}};
    return point;
  }
  static void steal(Point& point, std::size_t rank, double seconds) {
    point.evidence.disturbance->working_seconds[rank] = seconds;
    point.evidence.disturbance->process_share[rank] = seconds / point.samples.front();
    point.warnings = {{warning_code::disturbed, ""}};
  }

  Diagnosis cause() { return diagnose(series_of(inputs).at(0)); }
  std::string kind() { return name_of(cause().kind); }
  std::string verdict() { return verdict_of(series_of(inputs).at(0)); }

  Inputs inputs;
};

TEST_F(Causes, OneSlowRankOfTwoIsImbalance) {
  measure(2, {.slow_rank = 1.5});
  EXPECT_EQ(kind(), "imbalance");
  EXPECT_EQ(cause().rank, 0);
  EXPECT_DOUBLE_EQ(*cause().seconds, 0.5);
  EXPECT_THAT(verdict(), Not(HasSubstr("speed fell")));
}

TEST_F(Causes, TheSameTotalsAreTransferOrWaitingAsThePhasesSay) {
  Point& point = measure(2, {.halo = 0.5});
  EXPECT_EQ(kind(), "halo");
  point.evidence.waiting = {10, 0, {0, 0, 0}, 0, {"step/compute"}, {0.25, 0.25}};
  EXPECT_EQ(kind(), "imbalance");
  EXPECT_EQ(cause().rank, std::nullopt);
}

TEST_F(Causes, AReleasedProgramsFileSaysWhatItCannotTell) {
  measure(2, {.halo = 0.5});
  for (Point& point : inputs.results.points) {
    point.evidence = {};
    point.key.source = Source::instrumented;
  }
  EXPECT_EQ(kind(), "undetermined");
  EXPECT_THAT(verdict(), AllOf(HasSubstr("transfer, or waiting for a late rank"),
                               HasSubstr("Measure it again"), HasSubstr("has no timeline")));
  inputs.results.points[1].evidence.timeline = synthetic_evidence(2, 1).timeline;
  EXPECT_THAT(verdict(), HasSubstr("too many region calls"));
}

TEST_F(Causes, ASlowNodeIsNamedAndNoneOfItsRanks) {
  Point& point = measure(16, {.halo = 0.5});
  for (int rank = 8; rank < 12; ++rank) {
    point.regions[1].rank_seconds[rank] = 1.5;
    point.regions[2].rank_seconds[rank] = 0;
  }
  point.evidence.waiting->transfer_seconds[0] = 0;
  EXPECT_EQ(kind(), "imbalance");
  EXPECT_EQ(cause().host, "node2");
  EXPECT_EQ(cause().rank, std::nullopt);
}

TEST_F(Causes, WorkThatOnlyOneNodesRanksDoIsNoSlowNode) {
  Point& point = measure(16, {.halo = 0.5});
  std::vector<double> filter(16);
  for (int rank = 0; rank < 4; ++rank) {
    point.regions[1].rank_seconds[rank] = 1.5;
    point.regions[2].rank_seconds[rank] = 0;
    filter[rank] = 0.5;
  }
  point.evidence.waiting->transfer_seconds[0] = 0;
  for (Point& each : inputs.results.points) each.key.source = Source::instrumented;
  EXPECT_EQ(cause().host, "node0");
  EXPECT_THAT(verdict(), HasSubstr("is slow, or has more work"));
  point.regions.push_back({"step/compute/polar_filter", 1, filter});
  EXPECT_EQ(cause().host, "");
  EXPECT_EQ(cause().region, "step/compute/polar_filter");
  EXPECT_THAT(verdict(), Not(HasSubstr("The node")));
}

TEST_F(Causes, ARankThatTakesNoStepsDoesNotMakeTheOthersWorkGrow) {
  inputs = inputs_with({point_with(2, {}), point_with(9, {.halo = 0.2})});
  for (Point& point : inputs.results.points) {
    for (Timing& region : point.regions) region.rank_seconds[0] = 0;
    point.evidence.waiting = {.steps = 10, .transfer_seconds = {point.samples[0] - 1, 0, 0}};
  }
  EXPECT_EQ(kind(), "halo");
  const Series series = series_of(inputs).at(0);
  EXPECT_NEAR((*split_loss(series.points[1], series))[Cause::compute], 0, 1e-12);
  EXPECT_NEAR(pop_metrics(series.points[1], series)->computation_scaling, 1, 1e-12);
}

TEST_F(Causes, TheOutputThatGrewIsNotGivenAnotherRegionsRank) {
  // Rank 0 reads for half a second at any count, while the others wait.
  const auto with_io = [](std::int64_t ranks, double checkpoint) {
    Point point = point_with(ranks, {.halo = 0.5 + checkpoint});
    std::vector<double> read(ranks);
    std::vector<double> all(ranks, checkpoint);
    read[0] = 0.5;
    all[0] += 0.5;
    point.regions[2].rank_seconds.assign(ranks, 0.5);
    point.regions[2].rank_seconds[0] = 0;
    point.regions.push_back({"step/io", 1, all});
    point.regions.push_back({"step/io/checkpoint", 1, std::vector(ranks, checkpoint)});
    point.regions.push_back({"step/io/read", 1, read});
    return point;
  };
  inputs = inputs_with({with_io(1, 0.1), with_io(4, 0.4)});
  EXPECT_EQ(cause().region, "step/io/checkpoint");
  EXPECT_EQ(cause().rank, std::nullopt);
  EXPECT_THAT(verdict(), HasSubstr("The mean rank spends 400.0 ms a step in it"));
}

TEST_F(Causes, AStolenCoreIsNeitherMemoryNorImbalance) {
  steal(measure(4, {.slow_rank = 2, .copy_bytes_per_second = 16000}), 2, 1);
  EXPECT_EQ(kind(), "disturbed");
  EXPECT_EQ(cause().rank, 2);
  EXPECT_DOUBLE_EQ(*cause().seconds, 1);
  EXPECT_THAT(verdict(), testing::StartsWith("Do not trust the times on 4 ranks: disturbed (rank 2 "
                                             "lost 50.0% of its time to another process)."));
}

TEST_F(Causes, ADisturbanceFollowsTheMarkThatMayExplainIt) {
  Point& point = measure(4, {.slow_rank = 2});
  steal(point, 2, 1);
  point.warnings.push_back({warning_code::shared_core, ""});
  EXPECT_THAT(verdict(), HasSubstr("on 4 ranks: shared core; or on 4 ranks: disturbed"));
}

TEST_F(Causes, ASlightDisturbanceDoesNotHideTheRealCause) {
  steal(measure(4, {.halo = 1, .slow_rank = 1.1}), 2, 0.1);
  EXPECT_EQ(kind(), "halo");
  EXPECT_NEAR(*cause().seconds, 1, 1e-12);
}

TEST_F(Causes, ADisturbedBaselineMayHideALoss) {
  measure(4, {.halo = 0.5});
  Point& baseline = inputs.results.points[0] = point_with(1, {.compute = 1.5});
  baseline.evidence.disturbance = synthetic_evidence(1, 1).disturbance;
  steal(baseline, 0, 0.5);
  EXPECT_EQ(kind(), "undetermined");
  EXPECT_THAT(verdict(), HasSubstr("the baseline was disturbed"));
}

TEST_F(Causes, MemoryIsNotBlamedWhereArithmeticSlowedAsMuch) {
  Point& point = measure(4, {.compute = 2, .copy_bytes_per_second = 16000});
  EXPECT_EQ(kind(), "memory");
  for (double& rate : point.rank_fma_operations_per_second) rate /= 2;
  EXPECT_EQ(kind(), "compute");
  point.evidence = {};
  EXPECT_EQ(kind(), "undetermined");
}

TEST_F(Causes, ASlightFallOfTheFmaCeilingIsNoSlowerProcessor) {
  Point& point = measure(4, {.compute = 1.14, .copy_bytes_per_second = 30200});
  for (double& rate : point.rank_fma_operations_per_second) rate *= 0.98;
  EXPECT_THAT(verdict(), AllOf(HasSubstr("explains only part"), Not(HasSubstr("processor"))));
}

TEST_F(Causes, ARankIsNotCalledSlowAtWorkThatCostsNothing) {
  inputs = inputs_with({point_with(2, {.compute = 1e-3, .halo = 1, .slow_rank = 2})});
  EXPECT_THAT(verdict(), Not(HasSubstr("slowest")));
}

TEST_F(Causes, TheKernelThatDoesNotScaleIsNamedWithItsShare) {
  Point& point = measure(2, {.compute = 1.5});
  inputs.results.points[0].kernels = {{"advect", 1, {0.75}}, {"lookup", 1, {0.25}}};
  point.kernels = {{"advect", 1, {0.85, 0.85}}, {"lookup", 1, {0.65, 0.65}}};
  EXPECT_EQ(cause().kernel, "lookup");
  EXPECT_THAT(verdict(), HasSubstr("where 250.0 ms would be ideal, which is 80.0% of the loss"));
  point.kernels = {{"advect", 1, {1.125, 1.125}}, {"lookup", 1, {0.375, 0.375}}};
  EXPECT_EQ(cause().kernel, "");
}

TEST_F(Causes, TwoThatTheTimesCannotRankAreUndetermined) {
  Point& point = measure(4, {.halo = 0.5, .reduce = 0.49});
  point.evidence.message_times = {{"step/reduce"}, {1}, {0.49}, {0.49}};
  EXPECT_EQ(kind(), "halo");
  NoisyTimes noise(1, 0.05, 0);
  for (double& sample : point.samples) sample *= noise.next();
  EXPECT_EQ(kind(), "undetermined");
  EXPECT_EQ(cause().region, "");
  EXPECT_THAT(verdict(), HasSubstr("cannot tell which is more. Measure them for longer"));
}

TEST_F(Causes, MessagesCutShortSayWhatBinds) {
  Point& point = measure(4, {.halo = 0.5});
  const auto bound = [&](double seconds, double latency) {
    point.evidence.message_times = {{"step/halo"}, {1}, {seconds}, {latency}};
    return cause().bound;
  };
  EXPECT_EQ(bound(0.5, 0.4), "latency");
  EXPECT_EQ(bound(0.5, 0.1), "bandwidth");
  EXPECT_EQ(bound(0.5, 0.25), "");
  EXPECT_EQ(bound(0.01, 0.01), "");
}

TEST_F(Causes, ASlowLinkIsBlamedOnlyIfItExplainsTheLoss) {
  Point& point = measure(16, {.halo = 0.5});
  point.evidence.traffic = synthetic_evidence(16, 1).traffic;
  const auto host = [&](const std::vector<double>& bytes_per_second) {
    point.evidence.node_links = {{0, 4, 8, 12}, std::vector(4, 1e-6), bytes_per_second};
    return cause().host;
  };
  EXPECT_EQ(host({1e9, 3200, 3200, 1e9}), "node2");
  EXPECT_EQ(host({1e9, 1e8, 1e8, 1e9}), "");
  EXPECT_EQ(host({3200, 3200, 3200, 3200}), "");
}

TEST_F(Causes, ASeriesThatBeatsAnotherIsGivenItsReason) {
  measure(4, {.halo = 1}).evidence.message_times = {{"step/halo"}, {30}, {1}, {0.9}};
  Point wide = point_with(4, {.compute = 1.1, .halo = 0.15}, "weak", "launch-b");
  wide.key.options["barotropic"] = "wide";
  wide.evidence.message_times = {{"step/halo"}, {2}, {0.15}, {0.06}};
  inputs = inputs_with({inputs.results.points[1], wide});
  EXPECT_THAT(compare_rivals(series_of(inputs)),
              testing::ElementsAre(AllOf(HasSubstr("1.6"), HasSubstr("2 exchanges against 30"),
                                         HasSubstr("latency takes 60.00 ms against 900.0 ms"),
                                         HasSubstr("It pays 100.0 ms more in compute"))));
}

TEST_F(Causes, FewerExchangesAreNotTheReasonWhereBandwidthBinds) {
  measure(4, {.halo = 0.9}).evidence.message_times = {{"step/halo"}, {30}, {0.9}, {0.03}};
  Point wide = point_with(4, {.halo = 0.15}, "weak", "launch-b");
  wide.key.options["barotropic"] = "wide";
  wide.evidence.message_times = {{"step/halo"}, {2}, {0.15}, {0.002}};
  inputs = inputs_with({inputs.results.points[1], wide});
  EXPECT_THAT(compare_rivals(series_of(inputs)),
              testing::ElementsAre(HasSubstr("messages alone take 150.0 ms against 900.0 ms")));
}

}  // namespace
}  // namespace distbench::test
