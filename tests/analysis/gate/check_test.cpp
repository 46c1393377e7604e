#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "analysis/gate/explanation.hpp"
#include "analysis/gate/gate_json.hpp"
#include "analysis/gate/gate_report.hpp"
#include "analysis/gate/rerun_suite.hpp"
#include "analysis/importers/importers.hpp"

#include "tests/support/synthetic_history.hpp"
#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

std::vector<std::string> failures_in(const SyntheticHistory& history,
                                     const TargetChoice& choice = {}) {
  const Checked checked(history, choice);
  EXPECT_EQ(checked.check.passes(), checked.check.failures.empty());
  std::vector<std::string> texts;
  texts.reserve(checked.check.failures.size());
  for (const Failure& failure : checked.check.failures) texts.push_back(failure.text());
  return texts;
}

SyntheticHistory two_series() {
  SyntheticHistory history;
  for (int run = 0; run < 6; ++run) history.commit({{"a", 1}, {"b", 2}});
  return history;
}

/// Eight commits of a sweep on 1 and 4 ranks, and then two whose steps are `changed`.
SyntheticHistory sweeps_then(const Step& changed) {
  SyntheticHistory history;
  for (int run = 0; run < 10; ++run) {
    const Step step = run < 8 ? Step{.halo = 0.2} : changed;
    history.commit_run(runs_of(synthetic_sweep("weak", {1, 4},
                                               [&](double ranks) {
                                                 Step own = step;
                                                 if (ranks == 1) own.halo = 0.01;
                                                 return own;
                                               })
                                   .results)
                           .front());
  }
  return history;
}

Json regressions_after(const Step& changed) {
  const Checked checked(sweeps_then(changed));
  return check_json(checked.history, checked.check)["regressions"];
}

TEST(Gate, StartsWithHowManySeriesItComparedAndPassesNewOnes) {
  SyntheticHistory history = two_series();
  history.commit({{"a", 1}, {"b", 2}, {"c", 3}});
  const std::string text = Checked(history).text();
  EXPECT_THAT(
      text, StartsWith("Compared 2 series of main at c7 with its earlier runs: 0 regressions, 0 to "
                       "watch, 1 new. The gate passes.\n"));
  EXPECT_THAT(text, HasSubstr("Rule for 2 series: robust"));
}

TEST(Gate, FailsOnAVanishedOrSkippedSeries) {
  SyntheticHistory history = two_series();
  history.commit({{"a", 1}});
  EXPECT_THAT(failures_in(history),
              ElementsAre("vanished: b: c6 measured it, and this run does not"));
  history.rerun({{"b", 0}}).measurements[0].status = Status::skipped;
  EXPECT_THAT(failures_in(history), ElementsAre(HasSubstr("skipped it")));
  history.rerun({{"b", 2}});
  EXPECT_THAT(failures_in(history), IsEmpty());
  history.push(3, "c7", {{"b", 2}});
  EXPECT_THAT(failures_in(history, {3}), ElementsAre(StartsWith("vanished: a")));
}

TEST(Gate, DoesNotMissASeriesThatRunsNowAndThenOrMovesToOtherHardware) {
  SyntheticHistory history = two_series();
  history.commit({{"a", 1}, {"b", 2}, {"nightly", 3}});
  history.commit({{"a", 1}, {"b", 2}});
  history.commit({{"a", 1}, {"b", 2}});
  history.commit({{"a", 1}, {"b", 2}, {"nightly", 3}});
  history.commit({{"a", 5}, {"b", 2}}).measurements[0].metric.hardware = "another CPU";
  EXPECT_THAT(failures_in(history), IsEmpty());
  EXPECT_EQ(Checked(history).verdict(), Verdict::fresh);
}

TEST(Gate, LetsARetryMakeGoodAFailedOrMissingPointButNeverAWrongOne) {
  for (const auto& [status, word] : {std::pair(Status::failed, "failed: b"),
                                     {Status::missing, "incomplete: b"},
                                     {Status::wrong, "wrong: b"}}) {
    SyntheticHistory history = two_series();
    history.commit({{"a", 1}, {"b", 2}}).measurements[1].status = status;
    EXPECT_THAT(failures_in(history), ElementsAre(StartsWith(word)));
    history.rerun({{"b", 2}});
    EXPECT_EQ(failures_in(history).size(), status == Status::wrong ? 1 : 0);
  }
}

TEST(Gate, MissesASeriesThatWasSkippedOnceBeforeAndAWholeRunner) {
  SyntheticHistory history = two_series();
  history.commit({{"a", 1}});
  history.commit({{"a", 1}, {"b", 2}});
  history.push(3, "c8", {{"a", 1}});
  EXPECT_THAT(failures_in(history, {3}), ElementsAre(StartsWith("vanished: b")));
  history.push(4, "c8", {{"a", 1}, {"b", 2}}).runner = "another";
  EXPECT_THAT(failures_in(history, {4}), ElementsAre(StartsWith("vanished: the run: ")));
  EXPECT_TRUE(Checked(history, {4}, {.runner = "another"}).check.passes());
}

TEST(Gate, LetsAResumedLaunchMakeGoodAKilledOne) {
  for (const RunStatus status : {RunStatus::failed, RunStatus::running}) {
    SyntheticHistory history = two_series();
    history.commit({{"a", 1}, {"b", 2}}).measurements[1].status = Status::missing;
    history.runs.back().status = status;
    EXPECT_EQ(failures_in(history).size(), 2);
    history.rerun({{"b", 2}});
    EXPECT_THAT(failures_in(history), IsEmpty());
  }
}

TEST(Gate, FailsWhileARunnerIsRunningOrHasFailed) {
  SyntheticHistory history = two_series();
  const auto notice = [](distbench::Run& run, RunStatus status) {
    run.source.clear();
    run.runner = "amd";
    run.status = status;
  };
  notice(history.commit({}), RunStatus::running);
  EXPECT_THAT(Checked(history).text(), HasSubstr("Main has moved on to c7"));
  history.rerun({{"a", 1}, {"b", 2}});
  EXPECT_THAT(failures_in(history), ElementsAre(StartsWith("incomplete: the run on amd")));
  notice(history.rerun({}), RunStatus::failed);
  EXPECT_THAT(failures_in(history), ElementsAre(StartsWith("failed: the run on amd")));
  history.rerun({{"a", 1}}).runner = "amd";
  EXPECT_THAT(failures_in(history), IsEmpty());
}

TEST(Gate, KeepsRunnersApartAndJudgesASlowOneAtItsOwnLatestRun) {
  SyntheticHistory history;
  for (int run = 0; run < 8; ++run) {
    history.commit({{"a", 1}}).runner = "nvidia";
    history.rerun({{"a", run < 6 ? 2 : 3}}).runner = "amd";
  }
  history.commit({{"a", 1}}).runner = "nvidia";
  const Checked checked(history);
  EXPECT_EQ(checked.check.compared(), 2);
  EXPECT_THAT(checked.text(), HasSubstr("+50.0% a [amd]"));
  EXPECT_THAT(checked.text(), HasSubstr("on amd has no results at this commit, so its run at c8"));
  EXPECT_TRUE(Checked(history, {}, {.runner = "nvidia"}).check.passes());
}

TEST(Gate, TakesAnAcceptedLevelAsTheBaseline) {
  SyntheticHistory history;
  history.steady(10);
  history.commits({110, 110});
  history.acceptances.push_back(
      {.series_id = Checked(history).of().series->id(), .launch = history.runs.back().launch});
  EXPECT_EQ(Checked(history).verdict(), Verdict::accepted);
  history.commits({110, 110, 110});
  EXPECT_EQ(Checked(history).verdict(), Verdict::steady);
  history.commits({121, 121});
  EXPECT_NEAR(Checked(history).of().percent, 10, 1e-9);
  EXPECT_EQ(Checked(history).first_bad(), "c16");
}

TEST(Gate, NamesARangeWhereCommitsWereNotMeasured) {
  SyntheticHistory history;
  history.steady(10);
  history.commits({110, 110});
  EXPECT_THAT(Checked(history).text(), HasSubstr("First bad commit: c11.\n"));
  history.runs[10].origin.parent = "unmeasured";
  EXPECT_THAT(Checked(history).text(),
              HasSubstr("First bad commit: c11, or one with no run in c10..c11."));
}

TEST(Gate, NamesTheRegionThatGrew) {
  const Json found = regressions_after({.halo = 0.5});
  ASSERT_EQ(found.size(), 1);
  EXPECT_THAT(found[0]["region"]["name"].get<std::string>(), StartsWith("step/halo"));
  EXPECT_EQ(found[0]["first_bad_commit"], "c9");
  EXPECT_NEAR(found[0]["percent"].get<double>(), 25, 0.01);
  EXPECT_EQ(found[0]["machine_changed"], false);
}

TEST(Gate, BlamesASlowRanksComputeAndNotItsNeighboursWaits) {
  EXPECT_EQ(regressions_after({.halo = 0.2, .slow_rank = 1.5}).at(0)["region"]["name"],
            "step/compute");
}

TEST(Gate, SaysThatTheMachineChangedIfTheCeilingFellToo) {
  const Checked checked(
      sweeps_then({.compute = 1.25, .halo = 0.2, .copy_bytes_per_second = 25600}));
  EXPECT_THAT(checked.text(), HasSubstr("The machine changed: its copy ceiling fell by 20.0%"));
  EXPECT_THAT(Checked(sweeps_then({.compute = 1.25, .halo = 0.2})).text(),
              Not(HasSubstr("machine changed")));
}

TEST(Gate, PassesAFasterKernelThoughItLowersEfficiency) {
  const Checked checked(sweeps_then({.compute = 0.5, .halo = 0.2}));
  EXPECT_TRUE(checked.check.passes());
  EXPECT_EQ(checked.check.count(Verdict::better), 2);
}

TEST(Gate, FindsTheKernelOfAnImportedSeriesInItsRunnersProfiles) {
  SyntheticHistory history;
  const auto add_profile = [&](double advect_seconds) {
    distbench::Run profile = run_of(
        {.kernels = {{"advect", {10, advect_seconds}}, {"tiny", {10, advect_seconds / 1e3}}}});
    const distbench::Run& blank = history.rerun({});
    profile.launch = blank.launch;
    profile.time = blank.time;
    profile.origin = blank.origin;
    history.runs.back() = profile;
  };
  history.steady(10);
  add_profile(1);
  history.commits({110, 110});
  add_profile(1.5);
  EXPECT_THAT(Checked(history).text(),
              HasSubstr("The kernel advect grew from 100.0 ms to 150.0 ms per call"));
}

TEST(Gate, WritesASuiteOfThePointsToWatchAlone) {
  SyntheticHistory history = sweeps_then({.halo = 0.5});
  EXPECT_EQ(rerun_suite(Checked(history).check), "");
  history.runs.pop_back();
  const std::string suite = rerun_suite(Checked(history).check);
  EXPECT_THAT(suite, HasSubstr("ranks = \"4\"\n"));
  EXPECT_THAT(suite, Not(HasSubstr("ranks = \"1\"\n")));
}

TEST(Gate, KeepsNamesAndMessagesAsTextInMarkdown) {
  SyntheticHistory history;
  for (int run = 0; run < 8; ++run) {
    history.commit({{"<b>|[x](y)", run < 6 ? 1 : 2}}).origin.message = "@everyone <script>\x1b[2J";
  }
  const Checked checked(history);
  const std::string markdown = to_markdown(check_report(checked.history, checked.check));
  EXPECT_THAT(markdown, HasSubstr(R"(\<b\>\|\[x\](y))"));
  EXPECT_THAT(markdown, HasSubstr(R"(\@everyone \<script\>)"));
  EXPECT_THAT(markdown + checked.text(), Not(HasSubstr("\x1b")));
}

TEST(Gate, DoesNotMissTheAggregatesThatAHistoryHolds) {
  SyntheticHistory history;
  for (int run = 0; run < 6; ++run)
    history.commit({{"f_median", 1}, {"f_stddev", 2}, {"g_mean", 3}});
  history.commit({{"f", 1}});
  EXPECT_THAT(failures_in(history), ElementsAre(StartsWith("vanished: g_mean")));
}

TEST(GateText, ALargeChangeIsAFactor) {
  const Metric time{.unit = "s"};
  const Metric rate{.unit = "op/s", .higher_is_better = true};
  EXPECT_EQ(format_change(-170.5, rate), "2.7 times faster");
  EXPECT_EQ(format_change(96.7, rate), "30 times slower");
  EXPECT_EQ(format_change(100, time), "2.0 times slower");
  EXPECT_EQ(format_change(-63, time), "2.7 times faster");
  EXPECT_EQ(format_change(99, time), "+99.0%");
  EXPECT_EQ(format_change(200, {.unit = "B"}), "3.0 times worse");
  EXPECT_EQ(format_change(-100, {.unit = "B"}), "better, to zero");
}

TEST(GateText, TheLargestFactorComesFirstWhetherOfATimeOrOfARate) {
  SyntheticHistory history;
  for (int run = 0; run < 8; ++run) {
    const SyntheticHistory::Values values{{"rate", run < 6 ? 30 : 1}, {"time", run < 6 ? 1 : 3}};
    history.commit(values).measurements[0].metric.higher_is_better = true;
  }
  EXPECT_EQ(Checked(history).check.judgements.front().series->metric.name, "rate");
}

}  // namespace
}  // namespace distbench::test
