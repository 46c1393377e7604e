#include <gtest/gtest.h>

#include "tests/support/gate_trials.hpp"

namespace distbench::test {
namespace {

constexpr int trial_histories = 200;

TEST(GateRates, AtMostOneCleanHistoryInTwentyHasARegression) {
  EXPECT_LE(false_alarm_rate({}, trial_histories), 0.05);
}

TEST(GateRates, ASevenPercentStepIsCaughtAtItsCommitNineteenTimesInTwenty) {
  EXPECT_GE(catch_rate({}, trial_histories), 0.95);
}

TEST(GateRates, RerunsUnderTheFixedRuleLeaveFewFalseRegressionsBehind) {
  EXPECT_LE(false_alarm_rate({.reruns = true}, trial_histories / 4), 0.1);
}

TEST(GateRates, TheSameHistoriesMakeTheSigmaRuleCryWolf) {
  EXPECT_GE(false_alarm_rate({.rule = RuleKind::sigma}, 10), 0.9);
}

TEST(GateRates, ThePipelineCriesWolfAtMostOnceInFiftyAndCatchesAStepInAYoungHistory) {
  const Trial young{.runs = 10, .pairs = true};
  EXPECT_LE(false_alarm_rate(young, trial_histories), 0.02);
  EXPECT_GE(catch_rate(young, trial_histories / 2), 0.95);
}

TEST(GateRates, ThePipelineDoesAsWellInAnOlderHistory) {
  EXPECT_LE(false_alarm_rate({.pairs = true}, trial_histories / 2), 0.02);
  EXPECT_GE(catch_rate({.pairs = true}, trial_histories / 10), 0.95);
}

TEST(GateRates, RerunsAloneLeaveFewFalseRegressionsInAYoungHistory) {
  EXPECT_LE(false_alarm_rate({.runs = 10, .reruns = true}, trial_histories), 0.15);
}

}  // namespace
}  // namespace distbench::test
