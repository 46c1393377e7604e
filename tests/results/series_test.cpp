#include "results/series.hpp"

#include <gtest/gtest.h>

#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

TEST(Series, WeakEfficiencyIsAgainstTheSmallestRankCount) {
  const Results results = synthetic_results({synthetic_point(8, 2), synthetic_point(2, 1)});
  const Series series = series_of(results).at(0);
  EXPECT_EQ(series.baseline_ranks(), 2);
  EXPECT_EQ(series.measured.at(0).efficiency, 1);
  EXPECT_EQ(series.measured.at(1).efficiency, 0.5);
  EXPECT_EQ(series.measured.at(1).speedup, 2);
}

TEST(Series, StrongEfficiencyCountsTheRanks) {
  Results results = synthetic_results({synthetic_point(2, 6), synthetic_point(8, 2)});
  for (Point& point : results.points) point.key.sweep = "strong";
  const ScaledPoint scaled = series_of(results).at(0).measured.at(1);
  EXPECT_EQ(scaled.efficiency, 0.75);
  EXPECT_EQ(scaled.speedup, 3);
}

TEST(Series, ALonePointHasNoEfficiencyHoweverOftenItRan) {
  const Results results =
      synthetic_results({synthetic_point(4, 1), synthetic_point(4, 2, "launch-b")});
  const Series series = series_of(results).at(0);
  EXPECT_FALSE(series.baseline_ranks());
  EXPECT_FALSE(series.measured.at(1).efficiency);
}

TEST(Series, ASimulatedPointNeverJoinsMeasuredOnes) {
  Results results = synthetic_results({synthetic_point(1, 1), synthetic_point(2, 2)});
  ASSERT_EQ(series_of(results).size(), 1);
  PointKey& key = results.points[1].key;
  key.backend = simulated_word;
  restore_source(key);
  EXPECT_EQ(series_of(results).size(), 2);
}

TEST(Series, AWrongPointIsNeverTheBaseline) {
  Results results =
      synthetic_results({synthetic_point(1, 9), synthetic_point(2, 1), synthetic_point(4, 2)});
  results.points[0].status = Status::wrong;
  const Series series = series_of(results).at(0);
  EXPECT_EQ(series.baseline_ranks(), 2);
  EXPECT_FALSE(series.measured.at(0).efficiency);
  EXPECT_EQ(series.measured.at(2).efficiency, 0.5);
}

TEST(Series, NorIsAnExchangeThatSendsNothing) {
  Results results =
      synthetic_results({synthetic_point(1, 0.1), synthetic_point(2, 1), synthetic_point(4, 2)});
  for (Point& point : results.points) point.rank_cells.assign(point.key.ranks, 0);
  results.points[0].rank_sent_bytes = {0};
  const Series series = series_of(results).at(0);
  EXPECT_EQ(series.baseline_ranks(), 2);
  EXPECT_FALSE(series.measured.at(0).efficiency);
}

TEST(Series, ALaunchUsesItsOwnBaselineOrElseThePooledOne) {
  const Results results =
      synthetic_results({synthetic_point(1, 1, "a"), synthetic_point(1, 3, "b"),
                         synthetic_point(2, 4, "b"), synthetic_point(4, 4, "c")});
  const Series series = series_of(results).at(0);
  EXPECT_EQ(series.measured.at(2).efficiency, 0.75);
  EXPECT_EQ(series.measured.at(3).efficiency, 0.5);
}

TEST(Series, TheFastestPartitionSetsTheBaseline) {
  Results results =
      synthetic_results({synthetic_point(2, 3), synthetic_point(2, 1), synthetic_point(4, 2)});
  results.points[0].key.partition = {2, 1, 1};
  EXPECT_EQ(series_of(results).at(0).measured.at(2).efficiency, 0.5);
}

TEST(Series, AnythingThatAltersTimingStartsAnother) {
  const std::vector<std::function<void(Results&, Point&)>> changes{
      [](Results& all, Point& point) {
        all.launches[point.launch_id].provenance["build_id"] = "b";
      },
      [](Results&, Point& point) { point.injected_slowdown = "0:10"; },
      [](Results&, Point& point) { point.key.case_name = "other"; },
      [](Results&, Point& point) { point.key.options["scheme"] = "weno7"; },
      [](Results&, Point& point) { point.key.sweep = "strong"; },
      [](Results&, Point& point) { point.key.size[0] = 11; },
      [](Results&, Point& point) { point.key.threads = 2; },
      [](Results&, Point& point) { point.key.precision = "f32"; },
      [](Results&, Point& point) { point.key.backend = "cuda"; },
      [](Results&, Point& point) { point.key.transport = "nccl"; },
      [](Results&, Point& point) { point.key.overlap = false; },
      [](Results&, Point& point) { point.key.cpu_model = "other"; },
      [](Results&, Point& point) { point.key.gpu_model = "other"; },
      [](Results&, Point& point) { point.key.flags["steps"] = "1"; }};
  const Results alike = synthetic_results({synthetic_point(1, 1, "a"), synthetic_point(2, 1, "b")});
  EXPECT_EQ(series_of(alike).size(), 1);
  for (std::size_t index = 0; index < changes.size(); ++index) {
    Results results = alike;
    changes[index](results, results.points[1]);
    EXPECT_EQ(series_of(results).size(), 2) << "change " << index;
  }
}

}  // namespace
}  // namespace distbench::test
