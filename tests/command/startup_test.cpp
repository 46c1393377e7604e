#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

using StartupCommand = ShellTest;

TEST_F(StartupCommand, EveryLaunchRecordsPhasesThatItsTotalCovers) {
  // The wait is in the process that becomes distbench.
  succeed(R"($MPIRUN -n 2 sh -c 'sleep 0.3; exec "$@"' - distbench --size 16 $QUICK)");
  const json regions = exported_points().at(0)["regions"];
  double sum = 0;
  for (const std::string phase : {"to_main", "device_context", "mpi_init", "transport",
                                  "allocation", "initial_state", "first_step"}) {
    EXPECT_GT(regions.at("startup/" + phase)["min"], 0) << phase;
    sum += regions.at("startup/" + phase)["mean"].get<double>();
  }
  EXPECT_GT(regions.at("startup/to_main")["min"], 0.29);
  EXPECT_GE(regions.at("startup/total")["mean"], sum);
  EXPECT_GT(regions.at("startup/steady_step")["min"], 0);
}

TEST_F(StartupCommand, ColdAndWarmAreSeparateSeriesPlottedAgainstRanks) {
  const std::string printed = succeed(R"(for state in cold warm; do for ranks in 1 2; do
      $MPIRUN -n $ranks distbench --sweep weak --ranks $ranks --size 8 $QUICK --snapshots 0 \
        --startup $state --cache-dir caches || exit; done; done)");
  EXPECT_EQ(occurrences(printed, " to the first step ("), 4);
  EXPECT_THAT(succeed("distbench-report scaling results.h5 -o report"),
              AllOf(HasSubstr("startup=cold"), HasSubstr("startup=warm"), HasSubstr("mpi_init")));
  EXPECT_THAT(read_file(folder / "report/series-1-startup.svg"), HasSubstr("mpi_init, 2 ranks"));
}

TEST_F(StartupCommand, JitOnAnotherBackEndIsRefusedWithTheFix) {
  if (succeed("distbench --version").find("NVRTC") != std::string::npos) {
    GTEST_SKIP() << "this build has NVRTC";
  }
  for (const char* command : {"$MPIRUN -n 2 distbench --jit", "distbench --jit --dry-run"}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(occurrences(outcome.error, "leave --jit out"), 1) << outcome;
  }
  EXPECT_EQ(succeed("ls -A"), "");
}

}  // namespace
}  // namespace distbench::test
