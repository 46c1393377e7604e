#include "sweep/run/attempts.hpp"

#include <gmock/gmock.h>

#include "results/point_names.hpp"

#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

using enum Resumption;
using testing::ElementsAre;

class Resuming : public testing::Test {
 protected:
  static std::string attempt_on(std::int64_t ranks) {
    return describe_attempt(synthetic_point(ranks, 1).key, "");
  }

  /// A launch that planned those rank counts, and stored the first few with these outcomes.
  Launch& add_launch(const std::vector<int>& planned, const std::vector<Status>& stored) {
    const std::string id = std::to_string(results.launches.size());
    Launch& launch = results.launches[id];
    launch.provenance["build_id"] = "ours";
    for (const int ranks : planned) launch.plan.push_back(attempt_on(ranks));
    for (std::size_t index = 0; index < stored.size(); ++index) {
      Point& point = results.points.emplace_back(synthetic_point(planned[index], 1, id));
      point.id = point_id(id, index);
      point.status = stored[index];
    }
    return launch;
  }

  /// For 1, 2 and 4 ranks.
  [[nodiscard]] std::vector<Resumption> next(const LaunchConditions& conditions = {},
                                             bool retry_failed = false) const {
    const Attempts attempts(results, "ours", retry_failed);
    return {attempts.next(attempt_on(1), conditions), attempts.next(attempt_on(2), conditions),
            attempts.next(attempt_on(4), conditions)};
  }

  Results results;
};

TEST_F(Resuming, AFailedPointIsTriedOnceMoreAndAWrongOneNever) {
  add_launch({1, 2, 4}, {Status::ok, Status::failed, Status::wrong});
  EXPECT_THAT(next(), ElementsAre(leave, measure, leave));
  add_launch({2}, {Status::failed});
  EXPECT_THAT(next(), ElementsAre(leave, leave, leave));
}

TEST_F(Resuming, OnlyThePointInHandIsBlamedForAKill) {
  add_launch({1, 2, 4}, {Status::ok});
  EXPECT_THAT(next(), ElementsAre(leave, measure, measure));
  add_launch({2, 4}, {});
  EXPECT_THAT(next(), ElementsAre(leave, record_as_killed, measure));
  add_launch({2, 4}, {Status::failed});
  EXPECT_THAT(next(), ElementsAre(leave, leave, measure));
}

TEST_F(Resuming, NeitherAStopNorAnotherPointsAbortCountsAgainstAPoint) {
  for (int launch = 0; launch < 2; ++launch) {
    add_launch({1}, {}).provenance[stopped_fact] = "by a signal";
    add_launch({2, 4}, {Status::failed});
    results.points.back().stopped_by = stopped_by_abort;
  }
  EXPECT_THAT(next(), ElementsAre(measure, leave, measure));
}

TEST_F(Resuming, AnotherBuildModelOrSlowdownIsNoSubstitute) {
  add_launch({1}, {Status::ok}).provenance["build_id"] = "theirs";
  add_launch({2, 4}, {Status::ok, Status::ok});
  results.points[1].key.gpu_model = "Another GPU";
  results.points[2].injected_slowdown = "1:50";
  EXPECT_THAT(next(), ElementsAre(measure, measure, measure));
}

TEST_F(Resuming, ASkippedPointIsStoredOnceAndRunsOnceItCan) {
  add_launch({1}, {Status::skipped});
  EXPECT_EQ(next({.runnable = false})[0], leave);
  EXPECT_EQ(next()[0], measure);
}

TEST_F(Resuming, ARetryGivesTwoMoreTriesThoughLaterLaunchesLackTheFlag) {
  for (int launch = 0; launch < 2; ++launch) add_launch({1, 2}, {Status::failed});
  EXPECT_THAT(next(), ElementsAre(leave, record_as_killed, measure));
  EXPECT_THAT(next({}, true), ElementsAre(measure, measure, measure));
  add_launch({1}, {Status::failed}).provenance[retry_fact] = "yes";
  EXPECT_THAT(next(), ElementsAre(measure, measure, measure));
  add_launch({1}, {Status::failed});
  EXPECT_THAT(next(), ElementsAre(leave, measure, measure));
}

TEST_F(Resuming, ACrowdedPointIsMeasuredAgainOnceThePlacementIsCured) {
  add_launch({1, 2, 4}, {Status::ok, Status::ok, Status::ok});
  results.points[1].warnings = {{"shared-gpu", ""}};
  results.points[2].warnings = {{"shared-core", ""}};
  EXPECT_THAT(next({.crowded = true}), ElementsAre(leave, leave, leave));
  EXPECT_THAT(next(), ElementsAre(leave, measure, measure));
  add_launch({2}, {Status::ok});
  EXPECT_THAT(next(), ElementsAre(leave, leave, measure));
}

TEST_F(Resuming, ASnapshotThatIsAskedForAndMissingIsTriedTwice) {
  add_launch({1, 2, 4}, {Status::ok, Status::ok, Status::ok});
  results.points[0].snapshots.seconds = {1};
  results.points[1].snapshots = {};
  results.points[2].warnings = {{warning_code::snapshot_failed, ""}};
  EXPECT_THAT(next({.snapshots = 0}), ElementsAre(leave, leave, leave));
  EXPECT_THAT(next(), ElementsAre(leave, leave, measure));
  EXPECT_THAT(next({.snapshots = 1}), ElementsAre(leave, measure, measure));
  add_launch({4}, {Status::ok});
  results.points.back().warnings = {{warning_code::snapshot_failed, ""}};
  EXPECT_EQ(next()[2], leave);
}

TEST_F(Resuming, ALaunchThatIsStillRunningHasNotBeenKilled) {
  add_launch({1, 2, 4}, {Status::ok});
  add_launch({2, 4}, {});
  EXPECT_THAT(next(), ElementsAre(leave, record_as_killed, measure));
  EXPECT_EQ(Attempts(results, "ours", false, {"1"}).next(attempt_on(2), {}), measure);
}

TEST_F(Resuming, AKillInASnapshotCountsAgainstThatPointAloneAndLeavesItsTimes) {
  for (const Resumption expected : {measure, leave}) {
    add_launch({1, 2}, {Status::ok});
    results.points.back().warnings = {{warning_code::provisional, ""}};
    EXPECT_THAT(next(), ElementsAre(expected, measure, measure));
    EXPECT_EQ(next({.snapshots = 0}).front(), measure);
  }
  EXPECT_EQ(Attempts(results, "ours", false, {"1"}).next(attempt_on(1), {}), measure);
}

TEST_F(Resuming, EachRoundNeedsAPointOfItsOwn) {
  add_launch({1, 2, 4, 4, 2, 1}, {Status::ok, Status::ok, Status::ok, Status::ok});
  EXPECT_THAT(next(), ElementsAre(leave, leave, leave));
  EXPECT_THAT(next({.round = 1}), ElementsAre(measure, measure, leave));
  EXPECT_THAT(next({.round = 2}), ElementsAre(measure, measure, measure));
}

}  // namespace
}  // namespace distbench::test
