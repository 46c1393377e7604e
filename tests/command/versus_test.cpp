#include <gmock/gmock.h>

#include "tests/support/git_prelude.hpp"
#include "tests/support/shell.hpp"

// The programs print their own times, so that no load on the machine can change a verdict.

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Versus : public ShellTest {
 protected:
  Versus() { write_file(folder / "takes", "echo $1 >>order; echo took $1"); }

  [[nodiscard]] Outcome versus(const std::string& old_time, const std::string& new_time,
                               const std::string& flags = "") const {
    return run("distbench-run --metric 'took (.*)' --format json " + flags +
               " --versus 'sh takes " + old_time + "' -- sh takes " + new_time);
  }
};

TEST_F(Versus, AlternatesUntilItCanTellAndExitsWithOneOnlyForSlower) {
  const Outcome slower = versus("10", "11");
  EXPECT_EQ(slower.status, 1) << slower;
  EXPECT_EQ(json::parse(slower.out)["verdict"], "slower");
  EXPECT_NEAR(json::parse(slower.out)["percent"], 10, 1e-9);
  // The first launch of each showed that it needs no launcher.
  EXPECT_EQ(succeed("echo $(cat order)"), "10 10 11 11 11 10 10 11 11 10 10 11\n");
  EXPECT_EQ(exported_points("results.old.h5").size(), 5);
  EXPECT_EQ(exported_points().size(), 5);
  for (const auto& [time, verdict] : {std::pair("10.1", "same"), {"5", "faster"}}) {
    const Outcome outcome = versus("10", time);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(json::parse(outcome.out)["verdict"], verdict);
  }
}

TEST_F(Versus, IsUndecidedWhenItsBudgetEnds) {
  write_file(folder / "takes", "echo >>order; echo took $(($1 + $(wc -l <order) % 3 * 4))");
  for (const auto& [budget, pairs] : {std::pair("--repeat 6", 6), {"--budget 0.001", 1}}) {
    const Outcome outcome = versus("10", "10", budget);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(json::parse(outcome.out)["verdict"], "undecided");
    EXPECT_EQ(json::parse(outcome.out)["pairs"], pairs);
    EXPECT_THAT(outcome.error, HasSubstr("The budget ended"));
  }
}

TEST_F(Versus, SaysWhichCommandFailed) {
  const Outcome outcome = run("distbench-run --format json --versus false -- true");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(json::parse(outcome.out)["failure"], HasSubstr("the old command failed"));
}

TEST_F(Versus, RefusesBadInputBeforeAnyLaunch) {
  for (const auto& [arguments, message] :
       {std::pair("--versus ./absent -- true", "./absent does not exist"),
        {"--versus '' -- true", "--versus needs a value"},
        {"--versus 'mpirun true' -- true", "is a launcher"},
        {"--versus true --resume -- true", "cannot be resumed"},
        {"--versus true --repeat 1 -- true", "one pair decides nothing"},
        {"--versus distbench -- distbench --output a.h5", "give --output to distbench-run"},
        {"--budget 5 -- true", "--budget is for --versus"},
        {"--build make -- true", "--build is for --bisect"},
        {"--bisect a..b -- true", "--bisect needs --build"},
        {"--bisect a..b --build true -- true", "inside a checkout"}}) {
    const Outcome outcome = run(git_prelude + std::string("distbench-run ") + arguments);
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_THAT(outcome.error, HasSubstr(message));
  }
  EXPECT_EQ(succeed("ls"), "takes\n");
}

// The slowdown is so large that no load on the machine can hide it.
TEST_F(Versus, JudgesADistbenchCommandPointByPointAndCompareAgrees) {
  const Outcome outcome = run(R"(flags="--size 16 --precision f64,f32 --snapshots 0 $QUICK"
      distbench-run --ranks 1 --format json --versus "distbench $flags" -- distbench $flags --inject-slowdown 0:5000)");
  EXPECT_EQ(outcome.status, 1) << outcome;
  const json points = json::parse(outcome.out)["points"];
  ASSERT_EQ(points.size(), 2);
  for (const json& point : points) {
    EXPECT_EQ(point["verdict"], "slower");
    EXPECT_EQ(point["region"], "step/compute");
  }
  const std::string compare = "distbench-report compare ";
  EXPECT_EQ(run(compare + "results.old.h5 results.h5").status, 0);
  EXPECT_EQ(run(compare + "results.old.h5 results.h5 --fail-on-slower").status, 1);
  EXPECT_EQ(run(compare + "results.h5 results.old.h5 --fail-on-slower").status, 0);
}

TEST_F(Versus, FailsALaunchThatPrintsNoTime) {
  const Outcome outcome = versus("10", "soon");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(json::parse(outcome.out)["failure"], HasSubstr("--metric found 'soon'"));
}

}  // namespace
}  // namespace distbench::test
