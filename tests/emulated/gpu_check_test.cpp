#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using GpuCheck = ShellTest;

const std::string gpu_check = R"("$SOURCE/scripts/gpu-check" "$BIN" )";

TEST_F(GpuCheck, RunsEveryCheckAtToySizesWithNoOtherToolsAndJudgesNoFigure) {
  // A GPU's host may lack these. Nor has this one a compute-sanitizer, so a fake runs the
  // cases.
  for (const char* tool : {"jq", "python3", "time", "ctest", "cmake", "apt-get", "micromamba"}) {
    write_file(folder / "tools" / tool, "#!/bin/sh\nexit 127\n");
  }
  write_file(folder / "tools/compute-sanitizer", "#!/bin/sh\nshift 6\nexec \"$@\"\n");
  const std::string table = succeed("chmod +x tools/*; PATH=$PWD/tools:$PATH " + gpu_check +
                                    R"(--kokkos "$BIN" --output 'my check')");
  EXPECT_EQ(table, read_file(folder / "my check/table.md"));
  EXPECT_THAT(table, testing::StartsWith("| Check | Result | Target | Reference | Verdict |\n"));
  EXPECT_THAT(table, Not(HasSubstr("| met |")));
  for (const char* row :
       {"sweep weak[ |]+passed", "tests on 1 rank[ |]+passed",
        "racecheck, on the flux tiles[ |]+passed",
        "f64, whole step, % of copy . [0-9.]+ . at least 88 . [0-9.]+ . emulated",
        "WENO5 f32, one stage with the [a-z]+ tile, Gcell/s . [0-9.]+ . at least 65 . [0-9.]+",
        "`ocean`, `advect`, % of its roofline . [0-9.]+", "`nccl` . [0-9.]+",
        "under Kokkos[^|]+. [0-9.]+", "error in its time, % . [0-9.]+"}) {
    EXPECT_THAT(table, ContainsRegex(row));
  }
}

TEST_F(GpuCheck, GoesOnPastAFailureAndAHangAndKeepsTheEarlierRun) {
  succeed(R"(mkdir bin; ln -s "$BIN"/distbench{,-values} bin
             printf '#!/bin/sh\nexit 3\n' >bin/distbench-gpu-reference
             printf '#!/bin/sh\nexec sleep 100\n' >bin/mpi_tests
             chmod +x bin/distbench-gpu-reference bin/mpi_tests)");
  const Outcome outcome = run(
      R"("$SOURCE/scripts/gpu-check" bin --only reference,diffusion,tests,turbulence --seconds 8)");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ContainsRegex("reference[ |*]+failed.., see checks/reference/log"));
  EXPECT_THAT(outcome.out, ContainsRegex("f32, whole step, Gcell/s . [0-9.]+"));
  EXPECT_THAT(outcome.out, ContainsRegex("on 1 rank[ |*]+failed..: out of time"));
  EXPECT_THAT(outcome.out, ContainsRegex("turbulence[ |*]+failed..: no time was left"));
  EXPECT_THAT(succeed(gpu_check + R"(--only reference --launcher "env $MPIRUN"
  cat gpu-check/checks/reference/log)"),
              ContainsRegex("env [^ ]+ -n 1 distbench-gpu-reference"));
  EXPECT_EQ(read_file(folder / "gpu-check/earlier-1/table.md"), outcome.out);
}

TEST_F(GpuCheck, JudgesAFigureByItsWholeValueAndRefusesOneThatIsMissing) {
  const Outcome outcome =
      run(R"(source "$SOURCE"/scripts/lib/setup.sh; source "$SOURCE"/scripts/lib/check_table.sh
      check_a() { figure high 88.01 '>= 88'; figure low 87.99 '>= 88'; figure 'a|b' '1 / 2' '<= 1' 3; }
      check_b() { figure absent "100 * "; figure unreached 1; }
      check_c() { figure endless '1e308 * 10'; }
      begin_table out; for name in a b c; do run_check $name 9; done; end_table)");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::EndsWith("| high | 88 | at least 88 |  | met |\n"
                                             "| low | 88 | at least 88 |  | **missed** |\n"
                                             "| a\\|b | 0.5 | at most 1 | 3 | met |\n"
                                             "| b |  |  |  | **failed**, see checks/b/log |\n"
                                             "| c |  |  |  | **failed**, see checks/c/log |\n"));
}

TEST_F(GpuCheck, BadInputIsNamed) {
  const std::map<std::string, std::string> complaints{{"--only difusion", "is not a check"},
                                                      {"--seconds soon", "not a number"},
                                                      {"--output", "needs a value"},
                                                      {"--fast", "is not a flag"},
                                                      {"nowhere", "has no distbench"}};
  for (const auto& [flags, complaint] : complaints) {
    const Outcome outcome = run(gpu_check + flags);
    EXPECT_EQ(outcome.status, 2) << flags;
    EXPECT_THAT(outcome.error, HasSubstr(complaint));
  }
  EXPECT_EQ(succeed("ls"), "");
}

}  // namespace
}  // namespace distbench::test
