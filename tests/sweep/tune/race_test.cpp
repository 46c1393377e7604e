#include "sweep/tune/race.hpp"

#include <gtest/gtest.h>

#include <map>

#include "tests/support/seeded_races.hpp"

namespace distbench::test {
namespace {

/// Each trial costs a second, and is 2% off its true time, by turns.
struct ScriptedRace {
  std::vector<std::vector<double>> seconds;
  double budget = 100;
  bool is_noiseless = false;
  std::map<Entrant, int> trials;
  int all_trials = 0;

  Entrant run() {
    return run_race(
        {seconds.size(), seconds[0].size(), is_noiseless},
        [&](const Entrant& entrant) -> std::optional<TrialTimes> {
          const double truth = seconds[entrant.partition][entrant.method];
          if (truth == 0) return std::nullopt;
          ++all_trials;
          return TrialTimes{truth * (++trials[entrant] % 2 == 0 ? 1.02 : 0.98), 1, budget};
        });
  }
};

TEST(TuningRace, DropsClearLosersEarlyAndSpendsItsTrialsOnCloseOnes) {
  ScriptedRace race{{{1.01}, {4}, {1.6}, {1}}};
  EXPECT_EQ(race.run(), (Entrant{3, 0}));
  EXPECT_EQ((race.trials[{1, 0}]), 1);
  EXPECT_EQ((race.trials[{2, 0}]), 2);
  EXPECT_GT((race.trials[{0, 0}]), 5);
}

TEST(TuningRace, FindsACombinationAndPassesOverWhatCannotRun) {
  ScriptedRace race{{{1.2, 1.1}, {0, 0}, {1.1, 0.9}}};
  EXPECT_EQ(race.run(), (Entrant{2, 1}));
  EXPECT_EQ((ScriptedRace{{{0, 0}, {0, 0}}}.run()), Entrant{});
}

TEST(TuningRace, NeverSpendsMoreThanItsBudget) {
  for (const double budget : {3, 4, 7, 20, 61}) {
    ScriptedRace race{std::vector(28, std::vector(6, 1.0)), budget};
    race.run();
    EXPECT_LE(race.all_trials, budget);
    EXPECT_GE(race.all_trials, budget / 2);
  }
}

TEST(TuningRace, WithNoNoiseTriesEveryPartitionOnce) {
  ScriptedRace race{std::vector(28, std::vector(1, 1.0)), 3, true};
  race.seconds[27][0] = 0.99;
  EXPECT_EQ(race.run(), (Entrant{27, 0}));
  EXPECT_EQ(race.all_trials, 28);
}

TEST(TuningRates, TheWinnerIsWithinTwoPercentOfTheBestNineteenTimesInTwenty) {
  for (const double spread : {0.05, 0.2}) {
    EXPECT_GE(good_choice_share({{3, 2}, spread, 25}, 400), 0.95);
    EXPECT_GE(good_choice_share({{10, 2}, spread, 100}, 400), 0.95);
  }
}

}  // namespace
}  // namespace distbench::test
