#include "analysis/scaling/comparison.hpp"

#include <gmock/gmock.h>

#include <random>

#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Outcome outcome_of(const std::vector<double>& before, const std::vector<double>& after,
                   double margin = 0.002) {
  const auto launches = [&](const std::vector<double>& times) {
    std::vector<Estimate> estimates;
    estimates.reserve(times.size());
    for (const double time : times)
      estimates.push_back({time, Interval{time - margin, time + margin}});
    return estimates;
  };
  return judge_change(launches(before), launches(after)).outcome;
}

TEST(Comparison, OneLaunchDecidesOnlyALargeClearChange) {
  EXPECT_EQ(outcome_of({1}, {1.05}), Outcome::slower);
  EXPECT_EQ(outcome_of({1}, {0.95}), Outcome::faster);
  EXPECT_EQ(outcome_of({1}, {1.05}, 0.03), Outcome::undecided);
  EXPECT_EQ(outcome_of({1}, {1.02}), Outcome::undecided);
  EXPECT_EQ(outcome_of({1}, {1}), Outcome::undecided);
  EXPECT_EQ(outcome_of({1, 1.001, 1}, {1.02}), Outcome::undecided);
  EXPECT_EQ(judge_change(std::array{Estimate{1}}, std::array{Estimate{2}}).outcome,
            Outcome::undecided);
}

TEST(Comparison, RepeatsDecideASmallChange) {
  EXPECT_EQ(outcome_of({1, 1.002, 0.998}, {1.02, 1.022, 1.018}), Outcome::slower);
  EXPECT_EQ(outcome_of({1, 1.002, 0.998}, {1.001, 0.999, 1.003}), Outcome::same);
  EXPECT_EQ(outcome_of({1, 1.1, 0.9}, {1.05, 0.95, 1.15}), Outcome::undecided);
}

TEST(Comparison, NoiseBetweenLaunchesIsSeldomCalledAChange) {
  std::mt19937 random(5);
  std::lognormal_distribution<double> noise(0, 0.02);
  for (const std::size_t count : {2, 3, 8}) {
    int alarms = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      std::vector<double> before(count);
      std::vector<double> after(count);
      for (auto* side : {&before, &after})
        std::ranges::generate(*side, [&] { return noise(random); });
      alarms += outcome_of(before, after) <= Outcome::slower ? 1 : 0;
    }
    EXPECT_LE(alarms, 60) << count;
  }
}

TEST(Comparison, FindsTheRegionThatGrew) {
  const Results before = inputs_with({point_with(4, {.halo = 0.2})}).results;
  const Results after = inputs_with({point_with(4, {.halo = 0.5}, "weak", "launch-b")}).results;
  const std::vector<Change> changes = compare(before, after).points.at(0).changes;
  ASSERT_EQ(changes.size(), 3);
  EXPECT_EQ(changes[0].outcome, Outcome::slower);
  EXPECT_EQ(changes[1].outcome, Outcome::undecided);
  EXPECT_EQ(changes[2].name, "step/halo");
  EXPECT_EQ(changes[2].outcome, Outcome::slower);
  EXPECT_DOUBLE_EQ(changes[2].ratio->value, 2.5);
  EXPECT_EQ(compare(before, before).points.at(0).changes[0].outcome, Outcome::same);
}

TEST(Comparison, NamesWhatItCannotCompare) {
  const Results before = inputs_with({point_with(1, {}), point_with(2, {})}).results;
  Results after = inputs_with({point_with(2, {.compute = 0.1}), point_with(4, {})}).results;
  after.points[0].status = Status::wrong;
  const Comparison comparison = compare(before, after);
  EXPECT_TRUE(comparison.points.empty());
  EXPECT_THAT(comparison.left_out, ElementsAre(HasSubstr("ok before, and absent after"),
                                               HasSubstr("ok before, and wrong"),
                                               HasSubstr("absent before, and ok after")));
}

TEST(Comparison, UsesTheLatestBuildOfASide) {
  const Results before = inputs_with({point_with(1, {})}).results;
  Results after =
      inputs_with({point_with(1, {}), point_with(1, {.compute = 2}, "weak", "launch-b")}).results;
  after.launches["launch-b"].provenance["build_id"] = "build-b";
  EXPECT_EQ(compare(before, after).points.at(0).changes[0].after_seconds, 2);
}

}  // namespace
}  // namespace distbench::test
