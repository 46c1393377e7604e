#include <gmock/gmock.h>

#include "tests/support/synthetic.hpp"
#include "tests/support/synthetic_history.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;

class Targets : public testing::Test {
 protected:
  Targets() { history.steady(10); }

  [[nodiscard]] Checked pull_request(std::int64_t number = 7) const {
    return Checked(history, {number});
  }
  [[nodiscard]] Checked against(const std::string& baseline) const {
    return Checked(history, {.baseline = baseline});
  }

  SyntheticHistory history;
};

TEST_F(Targets, APullRequestIsHeldAgainstItsMergeBaseAndNotTheTipOfMain) {
  history.commits({80, 80, 80, 80, 80, 80});
  history.push(7, "c10", {{"a", 100}});
  history.push(8, "c16", {{"a", 100}});
  EXPECT_EQ(pull_request(7).verdict(), Verdict::steady);
  EXPECT_THAT(pull_request(7).text(), HasSubstr("with main at its merge base, c10"));
  EXPECT_EQ(pull_request(8).verdict(), Verdict::watch);
  history.rerun({{"a", 100}});
  EXPECT_EQ(pull_request(8).verdict(), Verdict::regression);
}

TEST_F(Targets, APullRequestIsNotBlamedForMainsRegression) {
  history.commits({120, 120, 120});
  history.push(7, "c13", {{"a", 120}});
  history.rerun({{"a", 120}});
  EXPECT_EQ(pull_request().verdict(), Verdict::steady);
  EXPECT_EQ(Checked(history).verdict(), Verdict::regression);
}

TEST_F(Targets, AnUnconfirmedJumpAtTheMergeBaseLeavesOnlyAWatchUntilMainSettlesIt) {
  history.commits({120});
  history.push(7, "c11", {{"a", 120}});
  history.rerun({{"a", 120}});
  EXPECT_EQ(pull_request().verdict(), Verdict::watch);
  EXPECT_THAT(pull_request().text(), HasSubstr("baseline's own last run jumped too"));
  history.commits({100});
  EXPECT_EQ(pull_request().verdict(), Verdict::regression);
}

TEST_F(Targets, APullRequestThatUndoesAFreshImprovementIsWatchedUntilMainConfirmsThat) {
  history.commits({80});
  history.push(7, "c11", {{"a", 100}});
  history.rerun({{"a", 100}});
  EXPECT_EQ(pull_request().verdict(), Verdict::watch);
  EXPECT_NEAR(pull_request().of().percent, 25, 1e-9);
  history.commits({80});
  EXPECT_EQ(pull_request().verdict(), Verdict::regression);
  EXPECT_NEAR(pull_request().of().percent, 25, 1e-9);
}

TEST_F(Targets, ALateRerunOfAnOldPushIsNotThePullRequestsHead) {
  const Origin old = history.push(7, "c10", {{"a", 120}}).origin;
  history.push(7, "c10", {{"a", 100}});
  history.rerun({{"a", 120}}).origin = old;
  EXPECT_EQ(pull_request().verdict(), Verdict::steady);
}

TEST_F(Targets, AnAcceptanceInAPullRequestOutlivesARebaseAndHoldsForNoOther) {
  history.commit({{"a", 100}, {"b", 1}});
  const History built = history.build();
  history.acceptances = {
      {.series_id = built.series()[0].id(), .launch = "gone", .pull_request = 7, .max_percent = 27},
      {.series_id = built.series()[1].id(), .time = "9999", .pull_request = 7}};
  for (const std::int64_t number : {7, 8}) {
    history.push(number, "c11", {{"a", 120}});
    history.rerun({{"a", 120}});
  }
  EXPECT_TRUE(pull_request(7).check.passes());
  EXPECT_EQ(pull_request(8).verdict(), Verdict::regression);
  EXPECT_EQ(pull_request(8).check.failures.size(), 1);
  for (int push = 0; push < 3; ++push) history.push(7, "c11", {{"a", 160}});
  EXPECT_EQ(pull_request(7).verdict(), Verdict::regression);
}

TEST_F(Targets, ALaterPushConfirmsOrClearsAnEarlierOne) {
  const std::string first = history.push(7, "c10", {{"a", 110}}).origin.commit;
  history.push(7, "c10", {{"a", 110}});
  EXPECT_EQ(pull_request().verdict(), Verdict::regression);
  EXPECT_EQ(pull_request().first_bad(), first);
  history.push(7, "c10", {{"a", 100}});
  EXPECT_TRUE(pull_request().check.passes());
}

TEST_F(Targets, PullRequestsFailedRunsProfilesAndInjectedSlowdownsNeverEnterABaseline) {
  for (int run = 0; run < 12; ++run) {
    history.push(7, "c10", {{"a", 50}}).origin.branch = "main";
    history.commit({{"a", 50}}).status = RunStatus::failed;
    history.commit({{"a", 50}, {"b", 1}}).measurements[1].status = Status::wrong;
    history.commit({{"a", 50}}).profiled = true;
    history.commit({{"a", 50}}).origin.branch = "topic";
    history.commit({{"a", 101}}).measurements[0].injected_slowdown = "0:1";
  }
  history.commits({100});
  const Checked checked(history);
  EXPECT_EQ(checked.verdict(), Verdict::steady);
  EXPECT_EQ(checked.of().baseline.size(), 10);
  EXPECT_TRUE(checked.check.passes());
}

TEST_F(Targets, AReleaseTagShowsADriftThatARollingBaselineFollows) {
  history.runs.back().origin.tags = "v0.9 v1.0";
  for (int run = 1; run <= 150; ++run) history.commits({100 + 0.06 * run});
  EXPECT_EQ(Checked(history).verdict(), Verdict::steady);
  const Checked checked = against("v1.0");
  EXPECT_EQ(checked.verdict(), Verdict::regression);
  EXPECT_THAT(checked.text(), HasSubstr("with v1.0 (c10)"));
  EXPECT_NEAR(checked.of().percent, 8.9, 0.2);

  history.push(7, "c160", {{"a", 109}});
  EXPECT_EQ(pull_request().verdict(), Verdict::steady);
  EXPECT_EQ(Checked(history, {.pull_request = 7, .baseline = "v1.0"}).verdict(), Verdict::watch);
}

TEST_F(Targets, ALateRunOfAnOldCommitTakesThatCommitsPlace) {
  history.commits({120, 120});
  const Origin old = history.runs[3].origin;
  history.rerun({{"a", 100}}).origin = old;
  const Checked checked(history);
  EXPECT_EQ(checked.check.target.head->origin.commit, "c12");
  EXPECT_EQ(checked.verdict(), Verdict::regression);
  EXPECT_TRUE(Checked(history, {.commit = "c10"}).check.passes());
}

TEST_F(Targets, BuildsThatEndOutOfOrderAreOrderedByTheirCommits) {
  history.commits({120, 100, 120});
  for (distbench::Run& run : history.runs) run.origin.commit_time = run.time;
  std::swap(history.runs[10].origin.commit_time, history.runs[11].origin.commit_time);
  EXPECT_EQ(Checked(history).verdict(), Verdict::regression);
}

TEST_F(Targets, WhatTheHistoryLacksIsRefusedWithTheFix) {
  history.push(7, "c10", {{"a", 100}});
  EXPECT_THAT(input_error_of([&] { return pull_request(9); }),
              HasSubstr("no run of PR 9; the latest are 7"));
  EXPECT_THAT(input_error_of([&] { return against("no-such-tag"); }),
              HasSubstr("no tag or commit"));
  EXPECT_THAT(input_error_of([&] { return against("c10"); }),
              HasSubstr("is not before main at c10"));
}

TEST_F(Targets, AnUnknownMergeBaseIsOwnedUpTo) {
  history.push(7, "", {{"a", 100}});
  history.commits({80, 80, 80});
  EXPECT_EQ(pull_request().verdict(), Verdict::steady);
  EXPECT_THAT(pull_request().text(), HasSubstr("no merge base"));
}

}  // namespace
}  // namespace distbench::test
