#include "sweep/measure/snapshot_stage.hpp"

#include <gtest/gtest.h>

namespace distbench {
namespace {

std::string obstacle(std::optional<std::int64_t> count, double bytes, double free_bytes) {
  return snapshot_obstacle({.count = count}, bytes, free_bytes).value_or(Warning{}).code;
}

TEST(SnapshotStage, TheDefaultOneIsLeftOutPast64GbOrHalfTheFreeSpace) {
  EXPECT_EQ(obstacle({}, 63e9, 1e12), "");
  EXPECT_EQ(obstacle({}, 65e9, 1e12), "snapshot-skipped");
  EXPECT_EQ(obstacle({}, 6e9, 1e10), "snapshot-skipped");
}

TEST(SnapshotStage, OneThatWasAskedForIsWrittenIfItFits) {
  EXPECT_EQ(obstacle(1, 65e9, 1e11), "");
  EXPECT_EQ(obstacle(1, 65e9, 6e10), "snapshot-failed");
}

}  // namespace
}  // namespace distbench
