#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using DoctorCommand = ShellTest;

TEST_F(DoctorCommand, SignsOffOneRankAndSaysWhatItDidNotTest) {
  EXPECT_THAT(succeed("distbench doctor"),
              AllOf(HasSubstr("mpi-host works"), HasSubstr("not tested  link: the network"),
                    HasSubstr("No fault found")));
  succeed("distbench doctor");
  EXPECT_EQ(succeed("ls -A"), "doctor.csv\n");
}

TEST_F(DoctorCommand, NamesASlowRankAndATransportThatLosesMessages) {
  const Outcome outcome =
      run("$MPIRUN -n 4 faulty_distbench doctor --transport slow,dead --output d.csv");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("3 of the 3 slow links of rank 2"));
  EXPECT_THAT(outcome.out, HasSubstr("dead does not work"));
  const std::string csv = read_file(folder / "d.csv");
  EXPECT_EQ(occurrences(csv, "\nlatency,"), 6);
  EXPECT_GE(occurrences(csv, "\nlatency,outlier,"), 3);
}

TEST_F(DoctorCommand, FailsRanksOnOneCoreAndAFolderThatIsMissing) {
  const Outcome outcome =
      run(R"(core=$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
      $MPIRUN -n 2 taskset -c $core distbench doctor --io-dir nowhere --transport mpi-host)");
  EXPECT_EQ(outcome.status, 1) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("2 ranks share cores"), HasSubstr("-bind-to core"),
                                 HasSubstr("cannot write in nowhere")));
}

}  // namespace
}  // namespace distbench::test
