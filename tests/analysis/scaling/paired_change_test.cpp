#include "analysis/scaling/paired_change.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/seeded_launches.hpp"

namespace distbench::test {
namespace {

constexpr int paired_trials = 400;

Outcome outcome_of_pairs(const std::vector<double>& ratios, std::size_t points = 1) {
  return judge_pairs(ratios, points).outcome;
}

TEST(PairedChange, IsTheTrimmedMeanOfTheLogarithmsWithItsInterval) {
  std::vector<double> ratios;
  for (const double change : {0.9, 0.11, 0.10, 0.09, -0.5}) ratios.push_back(std::exp(change));
  const PairedChange judged = judge_pairs(ratios);
  EXPECT_NEAR(std::log(judged.ratio.value), 0.10, 1e-12);
  // The winsorised squares are 4e-4, of three values, and t is 9.925.
  EXPECT_NEAR(std::log(judged.ratio.high()), 0.10 + 9.925 * std::sqrt(4e-4 / 6), 1e-5);
}

TEST(PairedChange, CallsASureChangeUnderThreePercentTheSame) {
  EXPECT_EQ(outcome_of_pairs({1.020, 1.021, 1.019, 1.020, 1.020}), Outcome::same);
  EXPECT_EQ(outcome_of_pairs({1.040, 1.041, 1.039, 1.040, 1.040}), Outcome::slower);
  EXPECT_EQ(outcome_of_pairs({0.960, 0.961, 0.959, 0.960, 0.960}), Outcome::faster);
  EXPECT_EQ(outcome_of_pairs({2}), Outcome::undecided);
}

TEST(PairedChange, IsNotFooledByLaunchesThatJumpBetweenTwoSpeeds) {
  EXPECT_EQ(outcome_of_pairs({1.2, 1.2, 1.2, 1.2, 1 / 1.2}), Outcome::undecided);
}

TEST(PairedChange, AsksMoreOfEachOfManyPoints) {
  const std::vector ratios{1.10, 1.11, 1.09, 1.12, 1.08, 1.10, 1.11, 1.09};
  EXPECT_EQ(outcome_of_pairs(ratios), Outcome::slower);
  EXPECT_EQ(outcome_of_pairs(ratios, 1000), Outcome::undecided);
}

TEST(PairedRates, EqualProgramsAreCalledDifferentAtMostOnceInFifty) {
  for (const double noise : {0.02, 0.05}) {
    EXPECT_LE(outcome_share(Outcome::slower, 1, paired_trials, {noise}) +
                  outcome_share(Outcome::faster, 1, paired_trials, {noise}),
              0.02);
  }
  EXPECT_GE(outcome_share(Outcome::same, 1, paired_trials), 0.9);
}

TEST(PairedRates, FivePercentIsCaughtNineteenTimesInTwenty) {
  EXPECT_GE(outcome_share(Outcome::slower, 1.05, paired_trials), 0.95);
  EXPECT_GE(outcome_share(Outcome::faster, 0.95, paired_trials), 0.95);
}

}  // namespace
}  // namespace distbench::test
