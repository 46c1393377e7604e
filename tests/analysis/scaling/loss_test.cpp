#include "analysis/scaling/loss.hpp"

#include <gmock/gmock.h>

#include <random>

#include "analysis/scaling/cautions.hpp"
#include "analysis/scaling/input_series.hpp"
#include "results/point_names.hpp"

#include "tests/support/synthetic.hpp"
#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Loss, IsSplitAsWorkedByHand) {
  const Inputs inputs = inputs_with(
      {point_with(2, {.compute = 4, .halo = 1}, "strong"),
       point_with(4, {.compute = 2.4, .halo = 0.7, .reduce = 0.3, .slow_rank = 1.5}, "strong")});
  const Series series = series_of(inputs).at(0);
  const TimeSplit loss = *split_loss(series.points[1], series);
  // The ranks compute for 2.4, 2.4, 3.6 and 2.4, whose mean is 2.7. The ideal step is 2 + 0.5.
  // All that the one slow rank has over the others is imbalance.
  EXPECT_NEAR(loss[Cause::compute], 0.4, 1e-12);
  EXPECT_NEAR(loss[Cause::imbalance], 1.2, 1e-12);
  EXPECT_NEAR(loss[Cause::halo], 0.2, 1e-12);
  EXPECT_NEAR(loss[Cause::reductions], 0.3, 1e-12);
  const PopMetrics pop = *pop_metrics(series.points[1], series);
  EXPECT_NEAR(pop.load_balance, 2.7 / 3.6, 1e-12);
  EXPECT_NEAR(pop.communication_efficiency, 3.6 / 4.6, 1e-12);
  EXPECT_NEAR(pop.computation_scaling, 2 / 2.7, 1e-12);
  EXPECT_NEAR(pop.global_efficiency(), 2 / 4.6, 1e-12);
}

TEST(Loss, PopsCommunicationEfficiencySplitsOnlyIfWaitingWasMeasured) {
  // Each rank works for 1 and then waits 0.5 for the other, and the transfer takes 0.25.
  Inputs inputs = inputs_with({point_with(1, {}), point_with(2, {.halo = 0.75})});
  const auto pop = [&] {
    const Series series = series_of(inputs).at(0);
    return *pop_metrics(series.points[1], series);
  };
  EXPECT_EQ(pop().transfer_efficiency, std::nullopt);
  inputs.results.points[1].evidence.waiting =
      Waiting{10, 0, {0.25, 0, 0}, 0, {"step/compute"}, {0.25, 0.25}};
  EXPECT_DOUBLE_EQ(pop().communication_efficiency, 1 / 1.75);
  EXPECT_DOUBLE_EQ(*pop().serialisation_efficiency, 1 / 1.5);
  EXPECT_DOUBLE_EQ(*pop().transfer_efficiency, 1.5 / 1.75);
}

TEST(Loss, AddsUpWhateverTheRanksDid) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> any(0.01, 1);
  for (int trial = 0; trial < 200; ++trial) {
    Inputs inputs = synthetic_sweep(trial % 2 == 0 ? "weak" : "strong", {2, 7}, [&](double) {
      return Step{any(random), 1, 1, 1};
    });
    for (Point& point : inputs.results.points) {
      for (std::int64_t rank = 0; rank < point.key.ranks; ++rank) {
        double& step = point.regions[0].rank_seconds[rank] = any(random);
        for (Timing& region : std::span(point.regions).subspan(1)) {
          step += region.rank_seconds[rank] = any(random);
        }
      }
      if (trial % 3 == 0) continue;
      Evidence& evidence = point.evidence = synthetic_evidence(point.key.ranks, any(random));
      for (std::vector<double>* values :
           {&evidence.waiting->late_seconds, &evidence.waiting->transfer_seconds,
            &evidence.disturbance->process_share, &evidence.disturbance->working_seconds,
            &evidence.disturbance->communicating_seconds}) {
        for (double& value : *values) value = any(random) / 4;
      }
    }
    const Series series = series_of(inputs).at(0);
    const SeriesPoint& point = series.points[1];
    EXPECT_NEAR(split_loss(point, series)->total(),
                point.seconds.value * (1 - point.efficiency->value), 1e-12);
    for (const Cause cause : all_causes) EXPECT_GE(split_step(point)->parts[cause], 0);
  }
}

TEST(Cautions, MissingCountsAreNamed) {
  const auto missing = [](const std::vector<std::int64_t>& counts,
                          std::vector<std::int64_t> expected) {
    const Inputs inputs = synthetic_sweep("weak", counts, [](double) { return Step{}; });
    return missing_counts(series_of(inputs).at(0), expected);
  };
  EXPECT_THAT(missing({1, 2, 8, 32}, {}), ElementsAre(HasSubstr("no time for 4 and 16 ranks")));
  EXPECT_THAT(missing({1, 4, 16}, {}), ElementsAre());
  EXPECT_THAT(missing({1, 2, 6}, {}), ElementsAre());
  EXPECT_THAT(missing({1, 2, 8}, {1, 2, 8, 64}), ElementsAre(HasSubstr("no time for 64 ranks")));
}

TEST(Cautions, APlannedPointIsMissingUntilSomeLaunchStoresIt) {
  const Point late = point_with(2, {}, "weak", "launch-b");
  const auto unfinished = [&](std::vector<Point> points) {
    Inputs inputs = inputs_with(points);
    inputs.results.launches["launch-a"].plan = {describe_attempt(points[0].key, ""),
                                                describe_attempt(late.key, "")};
    return unfinished_points(inputs.results);
  };
  EXPECT_THAT(unfinished({point_with(1, {})}), ElementsAre(HasSubstr("2 ranks as 1x1x2")));
  EXPECT_THAT(unfinished({point_with(1, {}), late}), ElementsAre());
}

}  // namespace
}  // namespace distbench::test
