#include "analysis/scaling/best_settings.hpp"

#include <gmock/gmock.h>

#include "analysis/report/scaling_report.hpp"

#include "tests/support/seeded_launches.hpp"
#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

using enum Standing;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Standing> standings(const std::vector<std::vector<double>>& times) {
  std::vector<std::vector<Estimate>> entries;
  for (const std::vector<double>& repeats : times) {
    std::vector<Estimate>& entry = entries.emplace_back();
    for (const double seconds : repeats) entry.push_back({seconds});
  }
  std::vector<Standing> all;
  for (const Ranked& ranked : rank_entries(entries, false)) all.push_back(ranked.standing);
  return all;
}

TEST(Ranking, TiesWhatTheNoiseCannotTellApart) {
  EXPECT_THAT(standings({{101, 102, 100}, {99, 101, 100}, {110, 111, 109}}),
              ElementsAre(tied, best, slower));
  EXPECT_THAT(standings({{100}, {102}, {120}}), ElementsAre(best, tied, slower));
}

TEST(Ranking, IsNotBluntedByOneSpike) {
  EXPECT_THAT(standings({{99, 140, 100}, {101, 100, 102}, {110, 111, 109}}),
              ElementsAre(best, tied, slower));
}

TEST(Ranking, CallsAnyOfManyEqualSettingsSlowerAtMostOnceInTwenty) {
  constexpr int rankings = 300;
  for (const std::size_t settings : {2, 6, 40}) {
    int false_calls = 0;
    for (int seed = 0; seed < rankings; ++seed) {
      NoisyMachine machine(seed, {.drift = 0, .spike_share = 0.01});
      std::vector<std::vector<double>> times(settings, std::vector<double>(3));
      for (auto& repeats : times) std::ranges::generate(repeats, [&] { return machine.launch(1); });
      false_calls += std::ranges::count(standings(times), slower) > 0 ? 1 : 0;
    }
    EXPECT_LE(false_calls, rankings / 20) << settings;
  }
}

class BestSettings : public testing::Test {
 protected:
  Point& add(std::int64_t ranks, double seconds) {
    Point& point = points.emplace_back(synthetic_point(ranks, seconds));
    point.id = point_id(point.launch_id, points.size());
    return point;
  }

  [[nodiscard]] std::vector<RankedProblem> ranked(const ProblemRule& rule = {}) const {
    const Results results = synthetic_results(points);
    return rank_settings(series_of(results), results, rule);
  }

  std::vector<Point> points;
};

TEST_F(BestSettings, RanksPartitionsAndMethodsTogetherAndRankCountsApart) {
  add(4, 2);
  add(4, 1).key.overlap = false;
  add(4, 3).key.partition = {1, 2, 2};
  add(2, 0.5);
  const std::vector<RankedProblem> problems = ranked();
  ASSERT_EQ(problems.size(), 2);
  EXPECT_EQ(problems[0].entries.size(), 1);
  EXPECT_THAT(problems[1].varied_settings(), ElementsAre("overlap", "partition"));
  EXPECT_EQ(problems[1].entries.front().settings.at("overlap"), "off");
  EXPECT_EQ(problems[1].entries.back().settings.at("partition"), "1x2x2");
  EXPECT_THAT(to_markdown(scaling_report({synthetic_results(points)}, {})),
              HasSubstr("the best is overlap off"));
}

TEST_F(BestSettings, ACasesOptionIsAnotherProblemAndAProgramsIsASetting) {
  add(4, 2);
  add(4, 1).key.options["scheme"] = "upwind3";
  EXPECT_EQ(ranked().size(), 2);
  EXPECT_EQ(ranked({.varied = {"scheme"}}).at(0).entries.front().settings.at("scheme"), "upwind3");
  for (Point& point : points) point.key.source = Source::intercepted;
  EXPECT_EQ(ranked().size(), 1);
  EXPECT_EQ(ranked({.kept_apart = {"scheme"}}).size(), 2);
  EXPECT_THAT(input_error_of([&] { static_cast<void>(ranked({.varied = {"sheme"}})); }),
              HasSubstr("did you mean scheme"));
}

TEST_F(BestSettings, AnOptionThatAKeyLeavesOutIsItsDefault) {
  add(4, 1);
  add(4, 2).key.options["grid"] = "tripolar";
  EXPECT_EQ(ranked({.varied = {"grid"}}).at(0).entries.front().settings.at("grid"), "default");
}

TEST_F(BestSettings, ATunedPointIsRankedByItsTrials) {
  Point& point = add(4, 1);
  point.key.flags[tune_flag] = "overlap";
  Setting other = setting_of(point.key);
  other.overlap = !other.overlap;
  point.tuning.trials = {{other, 2}, {setting_of(point.key), 1}};
  const std::vector<RankedProblem> problems = ranked();
  ASSERT_EQ(problems.size(), 1);
  EXPECT_TRUE(problems[0].is_by_trials);
  EXPECT_EQ(problems[0].entries.back().standing, slower);
}

TEST_F(BestSettings, SaysWhenATieIsOnlyNoise) {
  for (const double seconds : {1.0, 1.3, 1.6}) {
    add(4, seconds);
    add(4, 1.2 * seconds).key.overlap = false;
  }
  EXPECT_THAT(to_plain_text(scaling_summary({synthetic_results(points)}, {})),
              HasSubstr("even +20.0% is a tie"));
}

}  // namespace
}  // namespace distbench::test
