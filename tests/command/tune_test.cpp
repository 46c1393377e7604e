#include <gmock/gmock.h>

#include "tests/support/git_prelude.hpp"
#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

using Tune = ShellTest;

TEST_F(Tune, StoresItsTrialsVerifiesTheWinnerAndMakesOneCurve) {
  const std::string sweep =
      "$MPIRUN -n 2 distbench --sweep strong --size 16 $QUICK --snapshots 0 --repeat ";
  EXPECT_THAT(succeed(sweep + "1 --tune"), HasSubstr("2 ranks, --tune chose"));
  const json tuned = exported_points().back();
  EXPECT_EQ(tuned["status"], "ok");
  EXPECT_EQ(tuned["checksum"], exported_points().front()["checksum"]);
  EXPECT_EQ(tuned["tuning"]["settings"], 6);
  const json problem =
      json::parse(succeed("distbench-report best results.h5 --format json"))["problems"][1];
  EXPECT_EQ(problem["by_trials"], true);
  EXPECT_EQ(problem["entries"][0]["settings"]["overlap"] == "on", tuned["overlap"]);

  EXPECT_THAT(succeed(sweep + "2 --resume --tune"), HasSubstr("already has 2 of 4 points"));
  const json resumed = exported_points().back();
  EXPECT_NE(resumed["launch"], tuned["launch"]);
  EXPECT_EQ(resumed["tuning"], nullptr);
  EXPECT_EQ(std::tie(resumed["partition"], resumed["overlap"]),
            std::tie(tuned["partition"], tuned["overlap"]));
  EXPECT_EQ(
      json::parse(succeed("distbench-report scaling results.h5 --format json"))["series"].size(),
      1);
  EXPECT_THAT(succeed("distbench-report export results.h5 --format csv"), HasSubstr("tune="));
}

TEST_F(Tune, ARerunOfATunedPointMeetsItsHistory) {
  succeed(git_prelude + std::string(R"sh(
    measure() { $MPIRUN -n 1 distbench $QUICK --snapshots 0 "$@" && distbench-report ingest h results.h5 --commit $c; }
    c=good measure --size 16 --self-messages --tune
    c=slow measure --size 16 --self-messages --inject-slowdown 0:10000 --tune
    distbench-report check h --rerun-suite again.toml
    c=slow measure --suite again.toml)sh"));
  EXPECT_THAT(run("distbench-report check h").out, testing::StartsWith("Compared 1 series"));
  EXPECT_EQ(succeed("cut -f 1 h/runs/* | grep diffusion | uniq -c | awk '{print $1}'"), "3\n");
}

TEST_F(Tune, TheWholeMatrixIsRankedAndALaunchsRepeatsAreOneValueOfAHistory) {
  succeed("$MPIRUN -n 2 distbench --size 8 $QUICK --snapshots 0 --partition all --repeat 2");
  const json problems =
      json::parse(succeed("distbench-report best results.h5 --format json"))["problems"];
  ASSERT_EQ(problems.size(), 1);
  ASSERT_EQ(problems[0]["entries"].size(), 3);
  EXPECT_EQ(problems[0]["entries"][0]["verdict"], "best");
  EXPECT_EQ(problems[0]["entries"][2]["repeats"], 2);
  EXPECT_THAT(succeed("distbench-report ingest h results.h5 --commit c --branch main"),
              HasSubstr("(3 values)"));
}

}  // namespace
}  // namespace distbench::test
