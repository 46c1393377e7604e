#include <gmock/gmock.h>

#include "analysis/gate/rerun_suite.hpp"
#include "analysis/history/stored_key.hpp"

#include "tests/support/synthetic.hpp"
#include "tests/support/synthetic_history.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class PairedGate : public testing::Test {
 protected:
  PairedGate() { history.steady(20); }

  /// The series is made one of distbench's own points, which a suite can ask for.
  [[nodiscard]] PairedSuite suite(const TargetChoice& choice = {}) const {
    SyntheticHistory own = history;
    for (distbench::Run& run : own.runs)
      run.measurements[0].metric = metric_of(synthetic_point(1, 1).key);
    return paired_suite(Checked(own, choice).check);
  }

  SyntheticHistory history;
};

TEST_F(PairedGate, SlowerConfirmsAWatchAtThePairedSizeAndIsNotPairedAgain) {
  history.commits({130});
  EXPECT_THAT(suite().text, testing::StartsWith("# against c20\n"));
  history.pair("a", 110, {1.1}, "slower", "c20");
  const Checked checked(history);
  EXPECT_EQ(checked.verdict(), Verdict::regression);
  EXPECT_EQ(checked.first_bad(), "c21");
  EXPECT_NEAR(checked.of().percent, 10, 1e-4);
  EXPECT_THAT(checked.text(), HasSubstr("so the code is at fault"));
  EXPECT_THAT(checked.text(), Not(HasSubstr("New warnings")));
  history.commits({110});
  EXPECT_THAT(Checked(history).text(), HasSubstr("confirmed by a paired run"));
  EXPECT_EQ(suite().text, "");
  history.commits({100});
  EXPECT_TRUE(Checked(history).check.passes());
}

TEST_F(PairedGate, AClearedSpikeCannotBeConfirmedByTheNext) {
  history.commits({120});
  history.pair("a", 100, {1}, "same", "c20");
  EXPECT_EQ(Checked(history).verdict(), Verdict::steady);
  EXPECT_THAT(Checked(history).text(), Not(HasSubstr("machine")));
  history.commits({120});
  EXPECT_EQ(Checked(history).verdict(), Verdict::watch);
}

TEST_F(PairedGate, AChangedMachinePassesSaysSoAndBecomesTheBaselineTheSecondTime) {
  for (int commit = 0; commit < 2; ++commit) {
    history.commits({120});
    EXPECT_EQ(Checked(history).verdict(), Verdict::watch);
    history.pair("a", 120, {1}, "same", "c20");
    const Checked checked(history);
    EXPECT_TRUE(checked.check.passes());
    EXPECT_THAT(checked.text(), HasSubstr("the machine changed"));
  }
  history.commits({120});
  EXPECT_EQ(Checked(history).verdict(), Verdict::steady);
  EXPECT_EQ(suite().text, "");
}

TEST_F(PairedGate, OneSlowAgentNowAndThenIsNoNewBaseline) {
  for (int time = 0; time < 3; ++time) {
    history.commits({100, 120});
    history.pair("a", 120, {1}, "same", "c20");
  }
  history.commits({110, 110});
  EXPECT_EQ(Checked(history).verdict(), Verdict::regression);
}

TEST_F(PairedGate, WithdrawsARegressionThatTwoLaunchesMade) {
  history.commits({120, 120});
  EXPECT_EQ(suite().commit, "c20");
  SyntheticHistory against_a_bad_one = history;
  against_a_bad_one.pair("a", 120, {1}, "same", "c21");
  EXPECT_EQ(Checked(against_a_bad_one).verdict(), Verdict::regression);
  history.pair("a", 120, {1}, "same", "c20");
  EXPECT_EQ(Checked(history).verdict(), Verdict::steady);
}

TEST_F(PairedGate, AnUndecidedRunConfirmsNothing) {
  history.commits({110});
  history.pair("a", 110, {1.1}, "undecided", "c20");
  EXPECT_EQ(Checked(history).verdict(), Verdict::watch);
  EXPECT_EQ(suite().text, "");
}

TEST_F(PairedGate, CatchesAStepThatAYoungHistorysBandHides) {
  history = {};
  history.commits({100, 101.5, 98.5, 101, 99, 106});
  EXPECT_EQ(Checked(history).verdict(), Verdict::steady);
  EXPECT_EQ(suite().commit, "c5");
  history.pair("a", 107, {1.07}, "slower", "c5");
  EXPECT_EQ(Checked(history).verdict(), Verdict::regression);
  EXPECT_EQ(Checked(history).first_bad(), "c6");
}

TEST_F(PairedGate, IsAgainstACommitFromBeforeASlowdownInSmallSteps) {
  history.commits({102.5, 105});
  EXPECT_EQ(suite().commit, "c20");
}

TEST_F(PairedGate, SettlesAPullRequestWhoseMergeBaseIsInDoubt) {
  history.commits({120});
  history.push(7, "c21", {{"a", 120}});
  const TargetChoice choice{.pull_request = 7};
  EXPECT_EQ(Checked(history, choice).verdict(), Verdict::watch);
  EXPECT_EQ(suite(choice).commit, "c21");
  history.pair("a", 120, {1}, "same", "c21");
  EXPECT_EQ(Checked(history, choice).verdict(), Verdict::steady);
}

TEST_F(PairedGate, AnUndecidedRunClearsOnlyWhatItsIntervalRulesOut) {
  history.commits({150, 150});
  for (const auto& [ratio, verdict] : {std::pair(Estimate{0.97}, Verdict::regression),
                                       {{0.97, Interval{0.2, 4.6}}, Verdict::regression},
                                       {{1.01, Interval{0.96, 1.06}}, Verdict::steady}}) {
    SyntheticHistory paired = history;
    paired.pair("a", 150, ratio, "undecided", "c20");
    EXPECT_EQ(Checked(paired).verdict(), verdict) << ratio.high();
  }
}

TEST_F(PairedGate, ACommitFromAnotherLevelNeitherConvictsNorClears) {
  history.commits({50, 50, 50, 50, 50, 50});
  SyntheticHistory innocent = history;
  innocent.pair("a", 50, {1.5}, "slower", "c20");
  EXPECT_EQ(Checked(innocent).verdict(), Verdict::steady);
  EXPECT_THAT(Checked(innocent).text(), HasSubstr("settles nothing"));
  history.commits({70, 70});
  history.pair("a", 70, {0.7}, "faster", "c20");
  EXPECT_EQ(Checked(history).verdict(), Verdict::regression);
  history.pair("a", 70, {1}, "same", "elsewhere");
  EXPECT_THAT(Checked(history).text(), HasSubstr("has no run of elsewhere"));
}

TEST_F(PairedGate, AMachineThatRecoversHidesNoRegression) {
  for (int commit = 0; commit < 2; ++commit) {
    history.commits({150});
    history.pair("a", 150, {1}, "same", "c20");
  }
  history.commits({150, 130});
  EXPECT_EQ(Checked(history).verdict(), Verdict::watch);
  EXPECT_EQ(suite().commit, "c20");
}

}  // namespace
}  // namespace distbench::test
