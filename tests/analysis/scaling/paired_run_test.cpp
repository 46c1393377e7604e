#include "analysis/scaling/paired_run.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/importers/importers.hpp"

#include "tests/support/synthetic.hpp"
#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;

/// Five launches of the points that `make` gives.
Results paired_side(const std::string& side,
                    const std::function<std::vector<Point>(const std::string& launch)>& make) {
  Results results;
  for (std::size_t pair = 0; pair < 5; ++pair) {
    const std::string launch = fmt::format("{}-{}", side, pair);
    results.launches[launch].provenance = {
        {pair_fact, pair_name("run", pair)}, {build_fact, side}, {commit_fact, side}};
    for (Point& point : make(launch)) results.points.push_back(std::move(point));
  }
  return results;
}

Results sweep_side(const std::string& side, const Step& on_four,
                   const std::string& transport = "a") {
  return paired_side(side, [&](const std::string& launch) {
    std::vector points{point_with(2, {.halo = 0.1}, "weak", launch),
                       point_with(4, on_four, "weak", launch)};
    for (Point& point : points) point.key.transport = transport;
    return points;
  });
}

TEST(PairedRun, JudgesEachPointAndNamesTheRegionThatGrew) {
  const Results old_side = sweep_side("old", {.halo = 0.1});
  const Results new_side = sweep_side("new", {.halo = 0.32});
  const PairedRun run = judge_paired_run(old_side, new_side, "run");
  ASSERT_EQ(run.points.size(), 2);
  EXPECT_EQ(run.points[0].change.outcome, Outcome::same);
  EXPECT_EQ(run.outcome(), Outcome::slower);
  EXPECT_EQ(run.leading_point()->key().ranks, 4);
  EXPECT_NEAR(run.leading_point()->change.percent(), 20, 1e-6);
  EXPECT_EQ(run.leading_point()->region->name, "step/halo");
  EXPECT_EQ(judge_paired_run(new_side, old_side, "run").outcome(), Outcome::faster);
  EXPECT_TRUE(judge_paired_run(old_side, new_side, "another").points.empty());
}

TEST(PairedRun, BlamesOneRanksComputeAndNotTheWaitsOfTheOthers) {
  const Results old_side = sweep_side("old", {.halo = 0.1});
  const Results new_side = sweep_side("new", {.halo = 0.1, .slow_rank = 1.5});
  EXPECT_EQ(judge_paired_run(old_side, new_side, "run").leading_point()->region->name,
            "step/compute");
}

TEST(PairedRun, MatchesTwoSettingsOfAProblemAndListsWhatOnlyOneSideHas) {
  const Results old_side = sweep_side("old", {.halo = 0.1}, "a");
  Results new_side = sweep_side("new", {.halo = 0.1}, "b");
  EXPECT_EQ(judge_paired_run(old_side, new_side, "run").points.size(), 2);
  std::erase_if(new_side.points, [](const Point& point) { return point.key.ranks == 2; });
  const PairedRun run = judge_paired_run(old_side, new_side, "run");
  ASSERT_EQ(run.points.size(), 1);
  EXPECT_EQ(run.points[0].old_points.front()->key.ranks, 4);
  EXPECT_THAT(run.left_out, testing::ElementsAre(HasSubstr("Only the old command")));
}

TEST(PairedRun, NeverHoldsAWallTimeAgainstAnotherKind) {
  const auto one = [](const std::string& launch) {
    return std::vector{synthetic_point(1, 1, launch)};
  };
  const Results old_side = paired_side("old", one);
  Results new_side = paired_side("new", one);
  for (Point& point : new_side.points) point.warnings = {{warning_code::wall_time, ""}};
  EXPECT_TRUE(judge_paired_run(old_side, new_side, "run").points.empty());
}

TEST(PairedRun, IsOneRunOfAHistoryWithTheOldSidesCommitAndTime) {
  const Results old_side = sweep_side("old", {.halo = 0.1});
  const std::vector<ImportedRun> runs =
      import_paired_runs(old_side, sweep_side("new", {.halo = 0.32}), "");
  ASSERT_EQ(runs.size(), 1);
  const distbench::Run& run = runs[0].run;
  EXPECT_EQ(run.paired_with, "old");
  EXPECT_EQ(runs[0].recorded_commit, "new");
  ASSERT_EQ(run.measurements.size(), 2);
  const Measurement& slower = run.measurements[1];
  EXPECT_THAT(slower.note, testing::EndsWith("paired-slower"));
  EXPECT_EQ(run.part_names[slower.parts.back().name], paired_part);
  EXPECT_NEAR(slower.parts.back().value, 1.1, 1e-6);
  EXPECT_THAT(input_error_of([&] { import_paired_runs(old_side, synthetic_results({}), ""); }),
              HasSubstr("no pair in common"));
}

TEST(PairedRun, LeavesOutAPointThatItsLaunchDidNotFinish) {
  const Results old_side = sweep_side("old", {.halo = 0.1});
  Results new_side = sweep_side("new", {.halo = 0.1});
  for (Point& point : new_side.points) {
    if (point.key.ranks == 4) point.warnings = {{warning_code::provisional, ""}};
  }
  EXPECT_EQ(import_paired_runs(old_side, new_side, "").at(0).run.measurements.size(), 1);
}

}  // namespace
}  // namespace distbench::test
