#include <gmock/gmock.h>

#include <cmath>

#include "analysis/gate/change_points.hpp"
#include "analysis/gate/check.hpp"
#include "analysis/importers/importers.hpp"

namespace distbench::test {
namespace {

class PublicHistory : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is not here";
  }

  [[nodiscard]] History read(const char* name) const {
    HistoryBuilder builder;
    for (const ImportedRun& imported : import_runs({folder / name})) builder.add(imported.run);
    return std::move(builder).finish();
  }

  std::filesystem::path folder = PUBLIC_DATA "/history";
};

TEST_F(PublicHistory, TigerBeetleHasTwoChangesOverFivePercent) {
  const History history = read("tigerbeetle.data.js");
  std::vector<std::pair<std::string, bool>> large;
  for (const ChangePoint& change : change_points(history)) {
    const std::string commit = short_commit(change.first_after->run->origin.commit);
    EXPECT_NE(commit, "d451a3f1");
    if (std::abs(change.percent) > 5) large.emplace_back(commit, change.percent > 0);
  }
  EXPECT_THAT(large,
              testing::ElementsAre(std::pair("e88458cb", true), std::pair("7a724369", false)));
  EXPECT_EQ(run_check(history, target_at(history, history.main()[10])).count(Verdict::watch), 1);
  EXPECT_TRUE(run_check(history, target_at(history, history.main()[11])).passes());
  const GateCheck confirmed = run_check(history, target_at(history, history.main()[16]));
  EXPECT_FALSE(confirmed.passes());
  EXPECT_EQ(short_commit(confirmed.judgements[0].first_bad->run->origin.commit), "e88458cb");
}

TEST_F(PublicHistory, TimezoneFindersPoolOfCpusNeverFailsTheGate) {
  const History history = read("timezonefinder.data.js");
  ASSERT_EQ(history.main().size(), 52);
  for (const Revision& revision : history.main()) {
    EXPECT_TRUE(run_check(history, target_at(history, revision)).passes())
        << revision.origin.commit;
  }
  const Judgement worst =
      run_check(history, target_at(history, history.main()[1])).judgements.at(0);
  EXPECT_EQ(worst.latest.verdict, Verdict::watch);
  EXPECT_NEAR(worst.percent, 21, 0.5);
  for (const HistorySeries& series : history.series()) {
    EXPECT_EQ(series.metric.higher_is_better, series.metric.name.starts_with("timezone lookup"));
  }
}

TEST_F(PublicHistory, GoogleBenchmarksFileHasTwoResults) {
  const auto measurements = import_runs({folder / "googlecpp_2019.json"}).at(0).run.measurements;
  ASSERT_EQ(measurements.size(), 2);
  EXPECT_NEAR(measurements[0].value, 214.99e-9, 0.01e-9);
}

}  // namespace
}  // namespace distbench::test
