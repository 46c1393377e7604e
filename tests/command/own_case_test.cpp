#include <gmock/gmock.h>

#include <set>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using OwnCase = ShellTest;

TEST_F(OwnCase, TheWaveVerifiesWithOneChecksumOnEveryPartition) {
  succeed(
      "$MPIRUN -n 4 wave-bench --sweep strong --ranks 1,3,4 --size 13x18x21 --precision f64,f32 "
      "--partition auto,4x1x1 --overlap on,off $QUICK");
  std::set<std::string> checksums;
  for (const nlohmann::json& point : exported_points()) {
    EXPECT_EQ(point["case"], "wave");
    EXPECT_EQ(point["status"], "ok");
    EXPECT_GT(point["io_bytes_per_second"], 0);
    EXPECT_GT(point["kernels"]["leapfrog"]["copy_share"], 0);
    checksums.insert(point["checksum"]);
  }
  EXPECT_EQ(checksums.size(), 2);
}

TEST_F(OwnCase, ItsCommandHasTheBuiltInCasesAndRunsUnderTheJobScripts) {
  EXPECT_THAT(succeed("wave-bench list"), AllOf(HasSubstr("  wave: "), HasSubstr("  ocean: ")));
  EXPECT_THAT(
      succeed(R"(sed "s|^preset=.*|programs='$BIN'|" "$SOURCE/jobscripts/sites/cpu.sh" >site.sh
      "$SOURCE/jobscripts/submit" --site site.sh --program "$BIN/wave-bench" --dry-run 1)"),
      AllOf(HasSubstr("wave"), HasSubstr("DISTBENCH_PROGRAM=")));
}

}  // namespace
}  // namespace distbench::test
