#include "analysis/scaling/input_series.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "analysis/scaling/cost.hpp"
#include "analysis/scaling/fit.hpp"
#include "results/statistics.hpp"

#include "tests/support/synthetic.hpp"
#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

TEST(Series, RepeatsPoolAndWidenTheInterval) {
  const Inputs inputs =
      inputs_with({synthetic_point(1, 1), synthetic_point(2, 1.1),
                   synthetic_point(2, 1.6, "launch-b"), synthetic_point(2, 1.25, "launch-c")});
  const std::vector<Series> all_series = series_of(inputs);
  ASSERT_EQ(all_series.size(), 1);
  const SeriesPoint& point = all_series[0].points.at(1);
  EXPECT_EQ(point.seconds.value, 1.25);
  EXPECT_EQ(point.seconds.low(), 1.1);
  EXPECT_EQ(point.seconds.high(), 1.6);
  EXPECT_EQ(point.typical->launch_id, "launch-c");
  EXPECT_DOUBLE_EQ(point.efficiency->low(), 1 / 1.6);
}

TEST(Series, ACrowdedLaunchNeitherPoolsWithNorOutranksACleanOne) {
  Inputs inputs = inputs_with({synthetic_point(1, 0.5), synthetic_point(1, 1, "launch-b"),
                               synthetic_point(2, 1.25, "launch-c")});
  inputs.results.points[0].warnings = {{"shared-gpu", ""}};
  const Series series = series_of(inputs).at(0);
  EXPECT_DOUBLE_EQ(series.points.at(1).efficiency->value, 0.8);
  EXPECT_THAT(series.others.at(0).marks, testing::ElementsAre("shared GPU"));
  EXPECT_DOUBLE_EQ(series_of(inputs.results).at(0).measured.back().efficiency.value(), 0.8);
}

TEST(Series, MachinesOptionsAndBuildsAreToldApart) {
  Inputs inputs =
      inputs_with({synthetic_point(1, 1), synthetic_point(1, 1, "launch-b"),
                   synthetic_point(1, 1, "launch-c"), synthetic_point(1, 1, "launch-d")});
  inputs.results.points[1].key.cpu_model = "Other CPU";
  inputs.results.points[2].key.options["scheme"] = "weno7";
  inputs.results.launches["launch-d"].provenance["build_id"] = "build-b";
  std::vector<std::string> labels;
  for (const Series& series : series_of(inputs)) labels.push_back(series.label);
  EXPECT_THAT(labels, testing::ElementsAre("diffusion, scheme=weno5, Some CPU, build build-a",
                                           "diffusion, scheme=weno5, Other CPU",
                                           "diffusion, scheme=weno7, Some CPU",
                                           "diffusion, scheme=weno5, Some CPU, build build-b"));
}

TEST(Series, AnOptionThatOneKeyLeavesOutLabelsTheOther) {
  Inputs inputs = inputs_with({synthetic_point(1, 1), synthetic_point(1, 1, "launch-b")});
  inputs.results.points[1].key.options["grid"] = "tripolar";
  const std::vector<Series> series = series_of(inputs);
  EXPECT_EQ(series.at(0).label, "diffusion");
  EXPECT_EQ(series.at(1).label, "diffusion, grid=tripolar");
}

TEST(Series, GoesThroughTheFastestPartition) {
  Inputs inputs =
      inputs_with({synthetic_point(1, 1), synthetic_point(4, 2), synthetic_point(4, 1.25)});
  inputs.results.points[2].key.partition = {1, 2, 2};
  const Series series = series_of(inputs).at(0);
  EXPECT_DOUBLE_EQ(series.points.at(1).efficiency->value, 0.8);
  EXPECT_DOUBLE_EQ(series.others.at(0).efficiency->value, 0.5);
}

TEST(Cost, IsChargedByWholeNodes) {
  Inputs inputs = synthetic_sweep("strong", {1, 4, 8, 16}, [](double ranks) {
    return Step{.compute = 36 / ranks, .halo = 1.8};
  });
  inputs.results.points[2].simulated_seconds_per_step = 86400;
  const Series series = series_of(inputs).at(0);
  const Costs costs = costs_of(series);
  EXPECT_DOUBLE_EQ(*costs.points[0].hours, 10.5);
  EXPECT_DOUBLE_EQ(*costs.points[2].hours, 3.5);
  EXPECT_DOUBLE_EQ(*costs.points[2].hours_per_simulated_year, 3.5 * 0.36525);
  EXPECT_FALSE(costs.points[1].hours_per_simulated_year);
  // 8 ranks are 75% efficient against one rank, but cost only 3.5 / 3 of a full node's run.
  EXPECT_EQ(costs.largest_economical->ranks, 8);
}

TEST(Cost, AWeakSweepIsComparedForEqualWork) {
  const Inputs inputs =
      synthetic_sweep("weak", {4, 8, 16}, [](double ranks) { return Step{.halo = ranks / 30}; });
  const Series series = series_of(inputs).at(0);
  EXPECT_DOUBLE_EQ(costs_of(series).points[1].relative, 38.0 / 34);
  EXPECT_EQ(costs_of(series).largest_economical->ranks, 8);
}

TEST(Fit, FindsTheModelThatMadeTheTimes) {
  const Inputs strong = synthetic_sweep(
      "strong", {1, 2, 4}, [](double ranks) { return Step{.compute = 8 / ranks, .halo = 0.5}; });
  const Series series = series_of(strong).at(0);
  const Fit fit = *fit_of(series);
  EXPECT_NEAR(fit.model.fixed, 0.5, 1e-12);
  EXPECT_NEAR(fit.model.varying, 8, 1e-12);
  EXPECT_NEAR(fit.holdout_error, 0, 1e-12);
}

TEST(Fit, ItsErrorComesFromAFitWithoutTheLargestPoint) {
  const Inputs inputs =
      inputs_with({synthetic_point(1, 1), synthetic_point(2, 1.5), synthetic_point(4, 4)});
  const Series series = series_of(inputs).at(0);
  EXPECT_NEAR(fit_of(series)->holdout_error, 2.0 / 4 - 1, 1e-12);
}

TEST(Fit, IsExtrapolatedOnlyFromThreeTrustedPointsThatSpanNodes) {
  const auto step = [](double ranks) {
    return Step{.halo = ranks > 4 ? 0.1 * std::log2(ranks) : 0};
  };
  const auto predictions = [](const Inputs& inputs) {
    return fit_of(series_of(inputs).at(0))->extrapolation;
  };
  const Inputs two = synthetic_sweep("weak", {1, 2}, step);
  EXPECT_FALSE(fit_of(series_of(two).at(0)));
  EXPECT_TRUE(predictions(synthetic_sweep("weak", {1, 2, 4, 8, 16}, step)).empty());

  Inputs inputs = synthetic_sweep("weak", {1, 2, 4, 8, 16, 32}, step);
  EXPECT_EQ(predictions(inputs).back().ranks, 128);
  const Estimate band = predictions(inputs).back().seconds;
  EXPECT_TRUE(band.low() < 1.7 && band.high() > 1.7);
  EXPECT_NEAR(band.value, 1.7, 0.02);
  inputs.results.points[3].warnings = {{"shared-core", ""}};
  EXPECT_TRUE(predictions(inputs).empty());
}

TEST(Fit, NeverPromisesANegativeTime) {
  const Inputs inputs = synthetic_sweep(
      "strong", {8, 16, 32}, [](double ranks) { return Step{.compute = std::pow(ranks, -1.5)}; });
  const Series series = series_of(inputs).at(0);
  EXPECT_EQ(fit_of(series)->model.fixed, 0);
  EXPECT_GT(fit_of(series)->extrapolation.back().seconds.low(), 0);
}

TEST(Fit, ItsBandCoversWhatANoisyModelDoesNext) {
  std::mt19937 random(11);
  std::lognormal_distribution<double> noise(0, 0.03);
  const auto step = [&](double ranks) {
    return Step{.compute = (0.02 + 1 / ranks) * noise(random)};
  };
  int covered = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Inputs inputs = synthetic_sweep("strong", {8, 16, 32, 64}, step);
    const Series series = series_of(inputs).at(0);
    const Estimate predicted = fit_of(series)->extrapolation.back().seconds;
    const double seconds = step(256).compute;
    covered += predicted.low() <= seconds && seconds <= predicted.high() ? 1 : 0;
  }
  EXPECT_GE(covered, 370);
  EXPECT_LT(covered, 400);
}

TEST(Estimate, StudentsTMatchesItsTable) {
  EXPECT_NEAR(student_t(2.9), 4.303, 1e-3);
  EXPECT_NEAR(student_t(6), 2.447, 2e-3);
  EXPECT_NEAR(student_t(30), 2.042, 1e-3);
}

}  // namespace
}  // namespace distbench::test
