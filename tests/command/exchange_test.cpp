#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;
using Exchange = ShellTest;

TEST_F(Exchange, TheHaloCaseGivesLatencyAndBandwidthByWidthAndFieldCount) {
  const std::string out = succeed(
      "$MPIRUN -n 2 distbench --case halo --sweep weak --ranks 2 --size 10 --set width=1,3 "
      "--set fields=2 --snapshots 0 $QUICK");
  EXPECT_THAT(out, ContainsRegex("time per step +sent +bandwidth"));
  const json points = exported_points();
  ASSERT_EQ(points.size(), 2);
  for (const json& point : points) {
    const int width = std::stoi(point["options"]["width"].get<std::string>());
    // Two ranks each send two faces of two fields.
    EXPECT_EQ(point["sent_bytes"], 2 * 2 * 2 * 100 * width * 8);
    EXPECT_DOUBLE_EQ(
        point["sent_bytes_per_second"],
        point["sent_bytes"].get<double>() / point["step_seconds"]["median"].get<double>());
    EXPECT_TRUE(point.at("cells_per_second").is_null());
  }
}

TEST_F(Exchange, SelfMessagesAndChunksChangeTheKeyButNotTheAnswer) {
  const std::string launch = "distbench --case advection --size 12 --snapshots 0 $QUICK";
  succeed(launch + " && " + launch + " --self-messages --chunk-bytes 100 --overlap on,off");
  const json points = exported_points();
  ASSERT_EQ(points.size(), 3);
  EXPECT_EQ(points[0]["sent_bytes"], 0);
  for (const json& point : {points[1], points[2]}) {
    EXPECT_EQ(point["checksum"], points[0]["checksum"]);
    EXPECT_EQ(point["flags"]["self_messages"], "on");
    EXPECT_EQ(point["sent_bytes"], 3 * 6 * 3 * 144 * 8);
    EXPECT_GT(point["exchange_alone_seconds"], 0);
    EXPECT_EQ(point["kernels"]["advect"]["operations_per_cell"], 178);
    EXPECT_GT(point["kernels"]["advect"]["fma_share"], 0);
  }
}

TEST_F(Exchange, ATransportThatIsMissingIsRefusedWithTheFix) {
  if (run("distbench --version | grep mpi-device").status == 0) GTEST_SKIP() << "a GPU build";
  for (const std::string name : {"mpi-device", "nccl"}) {
    const Outcome outcome = run("$MPIRUN -n 2 distbench --size 8 --transport mpi-host," + name);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.error,
                HasSubstr("--transport " + name + " needs a GPU build; use mpi-host"));
  }
}

}  // namespace
}  // namespace distbench::test
