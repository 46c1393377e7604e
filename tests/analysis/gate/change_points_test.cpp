#include "analysis/gate/change_points.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "tests/support/gate_trials.hpp"

namespace distbench::test {
namespace {

/// Runs at each level, with 1% noise.
std::vector<double> noisy_levels(unsigned seed, const std::vector<std::pair<int, double>>& levels) {
  std::mt19937 random(seed);
  std::normal_distribution<double> noise(0, 0.01);
  std::vector<double> costs;
  for (const auto& [runs, level] : levels) {
    for (int run = 0; run < runs; ++run) costs.push_back(level + noise(random));
  }
  return costs;
}

Places starts_of_shifts(const std::vector<double>& costs) {
  Places starts;
  for (const LevelShift& shift : level_shifts(costs, 0.03, 200))
    starts.push_back(shift.first_after);
  return starts;
}

TEST(ChangePoints, AreFoundAtTheirOwnRunsAmongOutliers) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::vector<double> costs = noisy_levels(seed, {{30, 0}, {5, 0.15}, {40, 0}, {25, -0.12}});
    for (const std::size_t outlier : {0, 10, 50, 51, 99}) costs[outlier] += 0.35;
    EXPECT_EQ(starts_of_shifts(costs), (Places{30, 35, 75})) << seed;
  }
}

TEST(ChangePoints, NeedTwoRunsAtTheEnd) {
  EXPECT_EQ(starts_of_shifts(noisy_levels(1, {{30, 0}, {1, 0.15}})), Places{});
  EXPECT_EQ(starts_of_shifts(noisy_levels(1, {{30, 0}, {2, 0.15}})), Places{30});
}

TEST(ChangePoints, AreAtLeastTheFloorEvenWithNoNoise) {
  std::vector<double> costs(10, 0);
  costs.resize(20, 0.02);
  costs.resize(30, 0.06);
  const std::vector<LevelShift> shifts = level_shifts(costs, 0.03, 1);
  ASSERT_EQ(shifts.size(), 1);
  EXPECT_EQ(shifts[0].first_after, 20);
  EXPECT_DOUBLE_EQ(shifts[0].after - shifts[0].before, 0.04);
}

TEST(ChangePoints, AreRareInCleanHistories) {
  std::size_t found = 0;
  for (unsigned seed = 0; seed < 20; ++seed)
    found += change_points(seeded_history({}, seed, false).build()).size();
  EXPECT_LE(found, 2);
}

TEST(ChangePoints, LeaveOutPullRequestsAndFailedRuns) {
  SyntheticHistory history;
  history.steady(10);
  for (int run = 0; run < 4; ++run) {
    history.push(1, "c10", {{"a", 150}});
    history.commit({{"a", 150}}).status = RunStatus::failed;
  }
  EXPECT_TRUE(change_points(history.build()).empty());
  history.commits({120, 120, 120});
  const History built = history.build();
  const std::vector<ChangePoint> changes = change_points(built);
  ASSERT_EQ(changes.size(), 1);
  EXPECT_EQ(changes[0].last_before->run->origin.commit, "c10");
  EXPECT_EQ(changes[0].first_after->run->origin.commit, "c15");
  EXPECT_NEAR(changes[0].percent, 20, 1e-9);
}

TEST(ChangePoints, FindASlowdownAtUnevenLevelsAndTheCommitThatMendedIt) {
  for (const int more : {0, 20}) {
    std::vector<double> costs = noisy_levels(1, {{more, -std::log(2460)}});
    for (const double rate : {2460, 2470, 2460, 140, 40, 50, 70, 1650, 1660, 1650})
      costs.push_back(-std::log(rate));
    std::ranges::copy(noisy_levels(2, {{more, -std::log(1650)}}), std::back_inserter(costs));
    const std::vector<LevelShift> shifts = level_shifts(costs, 0.03, 1);
    ASSERT_EQ(shifts.size(), 2) << more;
    EXPECT_EQ(shifts[0].first_after, more + 3);
    EXPECT_NEAR(std::exp(shifts[0].after - shifts[0].before), 41.5, 0.5);
    EXPECT_EQ(shifts[1].first_after, more + 7);
    EXPECT_LT(shifts[1].after, shifts[1].before);
  }
}

TEST(ChangePoints, FindAnUnevenEpisodeThatEndsWhereItBeganOrHasNotEnded) {
  EXPECT_EQ(starts_of_shifts(noisy_levels(1, {{20, 0}, {1, 1}, {1, 2}, {1, 0.5}, {20, 0}})),
            (Places{20, 23}));
  EXPECT_EQ(starts_of_shifts(noisy_levels(1, {{20, 0}, {1, 1}, {1, 2}, {1, 0.5}})), Places{20});
}

TEST(ChangePoints, BeginAtTheFirstOfSomeRunsOnTheWayButNotAtASpike) {
  EXPECT_EQ(starts_of_shifts(noisy_levels(1, {{20, 0}, {1, 0.2}, {20, 0.5}})), Places{20});
  EXPECT_EQ(starts_of_shifts(noisy_levels(1, {{20, 0}, {1, 3}, {1, 2}, {20, 0.5}})), Places{20});
  EXPECT_EQ(starts_of_shifts(noisy_levels(1, {{20, 0}, {1, 0.4}, {20, 0.1}})), Places{21});
}

TEST(ChangePoints, AreNotChargedToARunThatBarelyMoved) {
  const auto starts_after = [](const std::vector<std::pair<int, double>>& levels) {
    std::vector<std::pair<int, double>> all{{20, 0}};
    all.insert(all.end(), levels.begin(), levels.end());
    return starts_of_shifts(noisy_levels(1, all));
  };
  EXPECT_EQ(starts_after({{1, 0.08}, {20, 0.5}}), Places{21});
  EXPECT_EQ(starts_after({{1, 0.08}, {1, 0.15}, {1, 3.4}, {1, 2.3}, {1, 3}, {20, 0}}),
            (Places{22, 25}));
  EXPECT_EQ(starts_after({{1, 0.08}, {1, 0.1}, {1, 3.4}, {20, 0}}), Places{});
}

}  // namespace
}  // namespace distbench::test
