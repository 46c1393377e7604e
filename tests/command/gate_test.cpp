#include <gmock/gmock.h>

#include "tests/support/git_prelude.hpp"
#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class GateCommand : public ShellTest {
 protected:
  [[nodiscard]] Outcome report(const std::string& arguments) const {
    return run(git_prelude + ("distbench-report " + arguments));
  }

  /// Eight commits of "step" and "other", and then two in which "step" is 20% slower.
  void regress() const {
    succeed(git_prelude + std::string(R"sh(
      for n in 0 1 2 3 4 5 6 7 8 9; do
        echo "[{\"name\": \"step\", \"time_per_step_seconds\": $((n < 8 ? 10 : 12))},
               {\"name\": \"other step\", \"time_per_step_seconds\": 1}]" >r.json
        distbench-report ingest h r.json --commit c$n
      done)sh"));
  }
};

// The slowdown is so large that no load on the machine can hide it.
TEST_F(GateCommand, CatchesAnInjectedSlowdownAndConfirmsItByTheRerunSuite) {
  succeed(git_prelude + std::string(R"sh(
    measure() { $MPIRUN -n 2 distbench $QUICK --snapshots 0 "$@" && distbench-report ingest h results.h5 --commit $c; }
    point='--sweep weak --ranks 1 --size 16 --case advection --set scheme=upwind3 --self-messages'
    c=good measure $point
    c=slow measure $point --inject-slowdown 0:3000
    distbench-report check h --format json --rerun-suite again.toml >first.json
    c=slow measure --suite again.toml
    # On a busy machine two launches may not be of a size, but three always confirm.
    c=slow measure --suite again.toml)sh"));
  const auto first = nlohmann::json::parse(read_file(folder / "first.json"));
  EXPECT_EQ(first["watch"].size(), 1);
  EXPECT_EQ(first["regressions"].size(), 0);

  const Outcome second = report("check h --format json --rerun-suite again.toml");
  EXPECT_EQ(second.status, 1) << second;
  const auto found = nlohmann::json::parse(second.out)["regressions"];
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["series"], first["watch"][0]["series"]);
  EXPECT_EQ(found[0]["first_bad_commit"], "slow");
  EXPECT_EQ(found[0]["region"]["name"], "step/compute");
  EXPECT_EQ(read_file(folder / "again.toml"), "");
}

TEST_F(GateCommand, FailsUntilTheChangeIsAccepted) {
  regress();
  const Outcome failed = report("check h");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, StartsWith("Compared 2 series"));
  EXPECT_THAT(report("check h --format markdown").out, HasSubstr("**\\+20.0% step"));
  EXPECT_THAT(report("accept h 'other step' --reason x").error,
              HasSubstr("is no series that has regressed"));
  EXPECT_EQ(report("accept h step --reason ' '").status, 2);

  EXPECT_THAT(report("accept h step --reason 'More physics'").out,
              HasSubstr("+20.0% in step, since c8"));
  EXPECT_EQ(report("check h").status, 0);
  const auto changes = nlohmann::json::parse(report("changes h --format json").out)["changes"];
  ASSERT_EQ(changes.size(), 1);
  EXPECT_EQ(changes[0]["series"], "step");
  EXPECT_EQ(changes[0]["commit"], "c8");
  EXPECT_NEAR(changes[0]["percent"].get<double>(), 20, 1e-9);
  EXPECT_EQ(changes[0]["accepted"], "More physics");
}

TEST_F(GateCommand, KeepsAnAcceptanceThatWasMadeAtAFailedRun) {
  regress();
  EXPECT_EQ(report("ingest h r.json --commit c10 --status failed").status, 0);
  EXPECT_EQ(report("accept h step --reason Meant").status, 0);
  EXPECT_EQ(report("ingest h r.json --commit c11").status, 0);
  EXPECT_EQ(report("check h").status, 0);
}

TEST_F(GateCommand, AcceptsThatASeriesIsGone) {
  regress();
  succeed(git_prelude +
          std::string("result 10 r.json; distbench-report ingest h r.json --commit c10"));
  EXPECT_THAT(report("check h").out, HasSubstr("vanished: other step"));
  EXPECT_EQ(report("accept h other --reason Retired").status, 0);
  EXPECT_EQ(report("check h").status, 0);
}

TEST_F(GateCommand, RefusesBadFlagsAndNamesADamagedFile) {
  regress();
  for (const auto& [arguments, message] :
       {std::pair("check h --rule sigmas", "did you mean sigma"),
        {"check h --sigmas 3", "--rule sigma"},
        {"check h --rule sigma --sigmas -1", "positive"},
        {"check h --runner amd", "no run in the history"},
        {"check h --pr 4", "no run of PR 4"},
        {"check h --baselin v1", "--baseline"},
        {"check h --rerun-suite absent/x.toml", "cannot be written"},
        {"dashboard h -o site --data-url javascript:x", "not a web address"}}) {
    const Outcome outcome = report(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.error, HasSubstr(message));
  }
  const std::string file = succeed("f=$(ls h/runs/* | head -n 1); truncate -s -9 $f; printf %s $f");
  for (const char* command :
       {"check h", "changes h", "dashboard h -o site", "accept h step --reason x"}) {
    const Outcome outcome = report(command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.error, HasSubstr(file + " is damaged"));
  }
}

TEST_F(GateCommand, ReplacesOnlyItsOwnDashboard) {
  regress();
  write_file(folder / "mine/index.html", "mine");
  EXPECT_THAT(report("dashboard h -o mine").error, HasSubstr("not part of a dashboard"));
  EXPECT_EQ(read_file(folder / "mine/index.html"), "mine");

  EXPECT_EQ(report("dashboard h -o site").status, 0);
  write_file(folder / "site/data/pr-1.js", "distbenchData({});");
  write_file(folder / "site/data/notes.js", "mine");
  EXPECT_EQ(report("dashboard h -o site").status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "site/data/pr-1.js"));
  EXPECT_EQ(read_file(folder / "site/data/notes.js"), "mine");
}

}  // namespace
}  // namespace distbench::test
