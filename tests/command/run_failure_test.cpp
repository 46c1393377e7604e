// distbench-run, with bad input and with programs that go wrong.

#include "tests/support/driven.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

class DriverFailure : public Driven {
 protected:
  std::string reason_for(const std::string& arguments) {
    const Outcome outcome = run(". ./setup; distbench-run --clear " + arguments);
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_EQ(last_point()["status"], "failed");
    return last_point().value("reason", "");
  }

  /// Debian has both. Returns the suffix of the one that this build is not for.
  std::string other_mpi() { return has("[[ $suffix == .mpich ]]") ? ".openmpi" : ".mpich"; }
};

TEST_F(DriverFailure, BadInputIsRefusedBeforeAnyLaunch) {
  succeed(
      "touch plain; printf '#!/bin/sh\\ntouch launched' >model; chmod +x model; echo text "
      ">notes.h5");
  for (const auto& [arguments, cause] :
       {std::pair("", "there is no program"),
        {"--ranks 1 --", "there is no program"},
        {"./model", "put -- before the program"},
        {"-- model", "did you mean ./model?"},
        {"-- ./absent", "does not exist"},
        {"-- ./plain", "not an executable file"},
        {"-- './model -n 2'", "give each word apart"},
        {"--ranks 1,2 -- ./model{ranks}", "./model1 does not exist"},
        {"-- ./model {rank}", "did you mean ranks?"},
        {"--launcher 'absent -n {ranks}' -- ./model", "the launcher absent is not on the PATH"},
        {"--launcher 'env {size}' -- ./model", "{size} is unknown"},
        {"--launcher 'env \"a' -- ./model", "quote that never ends"},
        {"--ranks 1,2 --launcher 'env' -- ./model", "has no {ranks}"},
        {"-- mpirun -n 2 ./model", "is a launcher"},
        {"-- ./model : ./model", "second program"},
        {"--ranks 0 -- ./model", "--ranks 0 is not allowed"},
        {"--ranks 1,,2 -- ./model", "empty value"},
        {"--repeat 0 -- ./model", "--repeat 0"},
        {"--ranks 1,2 --repeat 99999 -- ./model", "may have 100000"},
        {"--sweep stong -- ./model", "did you mean strong?"},
        {"--swep weak -- ./model", "--sweep"},
        {"--set n -- ./model", "not KEY=VALUE"},
        {"--set ranks=2 -- ./model", "follows from --ranks"},
        {"--set n=1,2 -- ./model", "has no {n}"},
        {"--region pack -- ./model", "not NAME=KIND"},
        {"--region pack=hallo -- ./model", "did you mean halo?"},
        {"--metric '(' -- ./model", "not a regular expression"},
        {"--metric time -- ./model", "has no group"},
        {"--timeout soon -- ./model", "is not a time"},
        {"--warm-up 2 -- ./model", "needs --step"},
        {"--clear --resume -- ./model", "only one"},
        {"--output notes.h5 -- ./model", "notes.h5"},
        {"--output absent/results.h5 -- ./model", "absent"}}) {
    const Outcome outcome = run(std::string("distbench-run ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.error, HasSubstr(cause)) << arguments;
  }
  EXPECT_THAT(succeed("distbench-run --dry-run --sweep weak --ranks 12 --ranks-per-node 8 -- "
                      "./model {px}x{py}x{pz} {nodes} 'a b'"),
              HasSubstr("-n 12 ./model 3x2x2 2 'a b'\n1 launch would run."));
  EXPECT_EQ(succeed("ls"), "model\nnotes.h5\nplain\nsetup\n");
}

TEST_F(DriverFailure, AFailedLaunchIsAPointOfItsSeriesAndTheSweepGoesOn) {
  // MPICH's launcher can die of a broken pipe, if its ranks end before it has passed on its input.
  write_file(folder / "model",
             "[ $1 != 2 ] || { echo the mesh is too small >&2; sleep 0.5; exit 7; }\n"
             "exec scripted_application start repeat=3 +step -step done");
  const std::string command =
      "distbench-run --sweep strong --ranks 1,2,3 --resume -- sh model {ranks}";
  EXPECT_EQ(run(command).status, 1);
  const json points = exported_points();
  ASSERT_EQ(points.size(), 3);
  EXPECT_EQ(points[1]["status"], "failed");
  EXPECT_THAT(points[1]["reason"].get<std::string>(),
              AllOf(HasSubstr("exited with status 7"), HasSubstr("the mesh is too small")));
  EXPECT_EQ(points[2]["baseline_ranks"], 1);
  EXPECT_EQ(points[1]["backend"], "application");

  for (const auto& [flag, count] : {std::pair("", 4), {"", 4}, {"--retry-failed", 5}}) {
    EXPECT_EQ(run("distbench-run " + std::string(flag) + command.substr(13)).status, 1);
    EXPECT_EQ(exported_points().size(), count);
  }
}

TEST_F(DriverFailure, AHungLaunchIsEndedWithAllOfItsProcesses) {
  write_file(folder / "hang", R"(trap '' TERM; echo stuck in the solver
      setsid sleep 300 & echo $! $$ >>processes; wait)");
  EXPECT_THAT(reason_for("--ranks 2 --timeout 3 -- bash hang"),
              AllOf(HasSubstr("--timeout 3 s"), HasSubstr("stuck in the solver")));
  EXPECT_EQ(
      succeed(
          "wc -w <processes; for id in $(<processes); do [[ ! -e /proc/$id ]] || echo $id; done"),
      "4\n");
}

TEST_F(DriverFailure, AProgramThatIsNotOneMpiProgramFails) {
  EXPECT_THAT(reason_for("--ranks 2 -- echo hello"),
              AllOf(HasSubstr("never called MPI_Init"), HasSubstr("hello")));
  EXPECT_THAT(reason_for("--ranks 2 --launcher \"$MPIRUN -n 1\" -- scripted_application"),
              HasSubstr("MPI saw 1 rank and not 2"));
  EXPECT_THAT(reason_for("--ranks 1 --launcher true -- scripted_application"),
              HasSubstr("no rank left a trace"));
}

TEST_F(DriverFailure, AStaticBinaryIsTimedByTheWall) {
  write_file(folder / "static.c", "#include <unistd.h>\nint main(void) { return usleep(100000); }");
  EXPECT_THAT(
      succeed(
          "cc -static static.c -o static && distbench-run --sweep weak --ranks 1,2 -- ./static"),
      HasSubstr("it is a static binary"));
  EXPECT_GE(last_point()["step_seconds"]["median"], 0.1);
  EXPECT_THAT(last_point()["warning_codes"], Contains("wall-time"));
  EXPECT_EQ(reported_series()["points"].size(), 2);
}

TEST_F(DriverFailure, AProgramOnAnotherMpiIsTimedByTheWallAndUnharmed) {
  if (!has("command -v mpicc" + other_mpi())) GTEST_SKIP() << "this needs both of Debian's MPIs";
  const std::string alone =
      with_setup("mpicc" + other_mpi() + " -w \"$PROGRAMS/known_calls.c\" -o foreign && mpirun" +
                 other_mpi() + " -n 3 ./foreign");
  succeed("distbench-run --ranks 3 -- ./foreign");
  EXPECT_THAT(logs(), HasSubstr(alone));
  EXPECT_THAT(last_point()["warnings"],
              Contains(AllOf(HasSubstr("another MPI"), HasSubstr("wall time"))));

  // Behind a script, its MPI is not seen in time to choose its launcher.
  with_setup("mpicc" + other_mpi() +
             R"( -DPLANTED_UNMARKED "$SOURCE/tests/planted/planted.c" -o foreign)");
  EXPECT_THAT(reason_for("--ranks 2 -- sh -c './foreign serial 0'"),
              HasSubstr("not that of the program's MPI"));
}

}  // namespace
}  // namespace distbench::test
