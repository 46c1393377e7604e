#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace distbench::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Failure : public ShellTest {
 protected:
  json points_after_failing(const std::string& flags) {
    outcome = run("$MPIRUN -n 4 faulty_distbench --sweep weak --size 8 $QUICK " + flags);
    EXPECT_EQ(outcome.status, 1) << outcome;
    return exported_points();
  }

  Outcome outcome;
};

TEST_F(Failure, ABrokenExchangeIsWrongAndHasNoTime) {
  const json points = points_after_failing("--transport echo --precision f32");
  ASSERT_EQ(points.size(), 3);
  EXPECT_EQ(points[0]["status"], "ok");
  EXPECT_EQ(points[2]["status"], "wrong");
  EXPECT_TRUE(points[2]["step_seconds"]["median"].is_null());
  EXPECT_THAT(outcome.out, HasSubstr("wrong: the halo exchange"));
}

TEST_F(Failure, OneRanksSetupIsRecordedAndTheSweepGoesOn) {
  const json points = points_after_failing("--case faulty --set fault=setup");
  ASSERT_EQ(points.size(), 3);
  EXPECT_EQ(points[1]["status"], "failed");
  EXPECT_EQ(points[1]["reason"], "rank 1: synthetic setup fault");
  EXPECT_EQ(points[2]["status"], "ok");
}

TEST_F(Failure, OneRanksStepEndsTheLaunchWithoutAHang) {
  const json points = points_after_failing("--case faulty --set fault=step");
  ASSERT_EQ(points.size(), 2);
  EXPECT_EQ(points[0]["status"], "ok");
  EXPECT_EQ(points[1]["reason"], "rank 1: synthetic step fault");
  EXPECT_THAT(outcome.error, HasSubstr("synthetic step fault"));
}

}  // namespace
}  // namespace distbench::test
