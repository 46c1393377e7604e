#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using ReportCommand = ShellTest;

TEST_F(ReportCommand, BlamesARankThatWasReallySlowed) {
  succeed(
      "$MPIRUN -n 4 distbench --sweep weak --ranks 1,4 --size 96 --inject-slowdown 3:2000 $QUICK");
  // Four ranks may share fewer cores, and then that can be the larger cause.
  EXPECT_THAT(succeed("distbench-report scaling results.h5 -o 'my report'"),
              HasSubstr("The slowest is rank 3 (host "));
  EXPECT_THAT(read_file(folder / "my report/index.html"), HasSubstr("rank 3 (host "));
  EXPECT_THAT(read_file(folder / "my report/report.md"), HasSubstr("(series-1-ranks.svg)"));
  EXPECT_THAT(read_file(folder / "my report/series-1-ranks.svg"), HasSubstr("<title>rank 3: "));
}

TEST_F(ReportCommand, MergesJobsAndNamesWhatIsMissing) {
  succeed(
      "for job in 1 2 again; do $MPIRUN -n ${job/again/2} distbench --sweep weak --size 16 $QUICK "
      "--ranks ${job/again/2} --output $job.h5; done");
  EXPECT_THAT(succeed("distbench-report scaling --expect-ranks 1,2,4 1.h5 2.h5 again.h5 ./1.h5"),
              AllOf(HasSubstr("launches"), HasSubstr("no time for 4 ranks"),
                    Not(HasSubstr("\n2. ")), Not(HasSubstr("ended before"))));
  const nlohmann::json points = exported_points("2.h5 again.h5");
  EXPECT_EQ(points[0]["repeats"], 2);
  EXPECT_EQ(points[0]["pooled_step_seconds"], points[1]["pooled_step_seconds"]);
}

TEST_F(ReportCommand, MarksALaunchUnderAProfiler) {
  succeed("NSYS_PROFILING_SESSION_ID=1 distbench --size 16 $QUICK && distbench --size 16 $QUICK");
  const std::string summary = succeed("distbench-report scaling results.h5");
  EXPECT_THAT(summary, AllOf(HasSubstr("\n2. "), Not(HasSubstr("ended before"))));
  EXPECT_EQ(occurrences(summary, "on 1 rank: profiled"), 1);
}

TEST_F(ReportCommand, ComparesTwoFiles) {
  // With no time limit, since an interval takes all six samples, however slow the build.
  succeed(
      "distbench --size 32 --samples 6 --output a.h5 && distbench --size 16 $QUICK --output c.h5 "
      "&& distbench --size 32 --samples 6 --output b.h5 --inject-slowdown 0:5000");
  const auto compared =
      nlohmann::json::parse(succeed("distbench-report compare a.h5 b.h5 --format json"));
  EXPECT_EQ(compared["points"][0]["changes"]["step"]["verdict"], "slower");
  EXPECT_THAT(succeed("distbench-report compare b.h5 a.h5"),
              HasSubstr("Compared 1 point: 1 faster"));
  const Outcome unlike = run("distbench-report compare a.h5 c.h5");
  EXPECT_EQ(unlike.status, 2);
  EXPECT_THAT(unlike.error, HasSubstr("no point in common"));
}

TEST_F(ReportCommand, ExportsATableFromAPipeWithAStoredPointsKeys) {
  succeed("distbench --size 16 $QUICK");
  const nlohmann::json points = exported_points(
      R"(results.h5 <(printf 'cores;Zeit\n8;2,5\n2;8\n') --sweep strong --time-column zeit)");
  ASSERT_EQ(points.size(), 3);
  EXPECT_EQ(points[2]["efficiency"], 0.8);
  EXPECT_EQ(points[2]["baseline_ranks"], 2);
  for (const auto& item : points[0].items())
    EXPECT_TRUE(points[2].contains(item.key())) << item.key();
}

TEST_F(ReportCommand, BadInputGetsOneLineAndWritesNothing) {
  succeed(R"(distbench --size 16 $QUICK && head -c 3000 results.h5 > cut.h5 && touch empty.h5 &&
             printf 'ranks,time\n1,0\n' > zero.csv && echo hello > note.txt)");
  for (const auto& [arguments, complaint] :
       std::map<std::string, std::string>{{"cut.h5", "cut.h5 is truncated"},
                                          {"results.h5 empty.h5", "empty.h5 is empty"},
                                          {"absent.h5", "absent.h5 cannot be read"},
                                          {"note.txt", "note.txt is not a distbench results file"},
                                          {"/dev/zero", "limit"},
                                          {"zero.csv --sweep weak", "zero.csv, line 2"},
                                          {"zero.csv --sweep wek", "did you mean weak?"},
                                          {"results.h5 --sweep weak", "no file is one"},
                                          {"results.h5 --expect-ranks 0", "--expect-ranks"}}) {
    const Outcome outcome = run("distbench-report scaling -o out " + arguments);
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_THAT(outcome.error, HasSubstr(complaint));
    EXPECT_EQ(occurrences(outcome.error, "\n"), 1) << outcome;
  }
  EXPECT_FALSE(exists(folder / "out"));
  EXPECT_THAT(run("distbench-report scaling results.h5 -o note.txt").error,
              HasSubstr("cannot be written"));
}

}  // namespace
}  // namespace distbench::test
