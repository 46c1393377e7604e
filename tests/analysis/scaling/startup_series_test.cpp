#include "analysis/scaling/startup_series.hpp"

#include <gmock/gmock.h>

#include "analysis/importers/importers.hpp"
#include "results/startup.hpp"

#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

/// Its last rank takes `seconds` to start, and the others less.
Point started_in(double seconds, std::int64_t ranks, const std::string& launch) {
  Point point = point_with(ranks, {}, "weak", launch);
  Timing& total = point.regions.emplace_back(Timing{"startup/total", 1});
  total.rank_seconds.assign(ranks, 0.5);
  total.rank_seconds.back() = seconds;
  return point;
}

std::vector<StartupPoint> startups_of(std::vector<Point> points) {
  const Inputs inputs = inputs_with(std::move(points));
  return startup_series(series_of(inputs).at(0), inputs.results);
}

TEST(StartupSeries, PoolsTheSlowestRankOverLaunches) {
  const auto series = startups_of(
      {started_in(1, 1, "a"), started_in(9, 4, "b"), started_in(2, 4, "c"), started_in(3, 4, "d")});
  ASSERT_EQ(series.size(), 2);
  EXPECT_EQ(series[1].ranks, 4);
  EXPECT_EQ(series[1].launches, 3);
  const Estimate& total = series[1].seconds.at(phase::total);
  EXPECT_THAT((std::array{total.low(), total.value, total.high()}), testing::ElementsAre(2, 3, 9));
}

TEST(StartupSeries, LeavesOutASweepsPointsSinceNoneIsBothFirstAndOnAllRanks) {
  EXPECT_THAT(startups_of({started_in(1, 1, "a"), started_in(1, 2, "a")}), testing::IsEmpty());
}

TEST(StartupSeries, ASkippedPointLeavesTheNextOneFresh) {
  Point skipped = started_in(1, 1, "a");
  skipped.status = Status::skipped;
  EXPECT_EQ(startups_of({skipped, started_in(1, 2, "a")}).size(), 1);
}

TEST(StartupSeries, AWarmStartThatWasNotIsNeitherPlottedNorTracked) {
  Point point = started_in(1, 1, "a");
  point.key.flags["startup"] = "warm";
  const auto tracked = [&] { return runs_of(inputs_with({point}).results).at(0).part_names; };
  EXPECT_THAT(tracked(), testing::Contains("region startup/total"));
  point.warnings.push_back({warning_code::not_warm, ""});
  EXPECT_THAT(tracked(), testing::Not(testing::Contains("region startup/total")));
  EXPECT_THAT(startups_of({point}), testing::IsEmpty());
}

TEST(StartupSeries, WithCachesAsFoundALaunchThatCompiledIsNotPooledWithThoseThatDidNot) {
  Point first = started_in(9, 1, "a");
  first.modules = {{"diffuse", "compiled", 8}};
  Point second = started_in(1, 1, "b");
  second.modules = {{"diffuse", "cached", 0}};
  EXPECT_EQ(startups_of({first, second}).at(0).seconds.at(phase::total).value, 1);
  first.key.flags["jit_cache"] = "off";
  EXPECT_EQ(startups_of({first}).size(), 1);
}

}  // namespace
}  // namespace distbench::test
