#include "host/processor_times.hpp"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.hpp"

namespace distbench::test {
namespace {

TEST(ProcessorTimes, ReadsItsOwnQueueItsOwnCpusAndAnyQuotaAboveIt) {
  const ScratchFolder root;
  write_file(root / "proc/thread-self/schedstat", "9000000000 2500000000 77\n");
  write_file(root / "proc/self/task/1/status", "Cpus_allowed_list:\t1\n");
  write_file(root / "proc/stat",
             "cpu  900 0 0 0 0 0 0 507 0 0\ncpu0 800 0 0 0 0 0 0 500 0 0\n"
             "cpu1 100 1 2 5000 60 3 4 7 0 0\nintr 5\n");
  write_file(root / "proc/self/cgroup", "0::/job/task\n");
  write_file(root / "sys/fs/cgroup/job/task/cpu.stat", "usage_usec 9\nthrottled_usec 0\n");
  write_file(root / "sys/fs/cgroup/job/cpu.stat", "nr_throttled 3\nthrottled_usec 1500000\n");
  const ProcessorTimes times = read_processor_times(root.path());
  EXPECT_DOUBLE_EQ(times.queued_seconds.value_or(0), 2.5);
  EXPECT_DOUBLE_EQ(times.throttled_seconds, 1.5);
  EXPECT_EQ(times.stolen_ticks, 7);
  EXPECT_EQ(times.wanted_ticks, 117);
}

TEST(ProcessorTimes, NoQueueTimeIsNotAQueueTimeOfZero) {
  const ScratchFolder root;
  EXPECT_EQ(read_processor_times(root.path()).queued_seconds, std::nullopt);
  write_file(root / "proc/thread-self/schedstat", "0 0 0\n");
  EXPECT_EQ(read_processor_times(root.path()).queued_seconds, std::nullopt);
}

TEST(ProcessorTimes, ASleeperLosesNothingToAStolenCpu) {
  const auto stolen_from = [](double running_seconds) {
    return shares_between({}, {.wall_seconds = 10,
                               .running_seconds = running_seconds,
                               .stolen_ticks = 201,
                               .wanted_ticks = 1000})
        .stolen;
  };
  EXPECT_DOUBLE_EQ(stolen_from(8), 0.2);
  EXPECT_EQ(stolen_from(0), 0);
}

TEST(ProcessorTimes, AGroupsThrottlingIsNoMoreThanTheThreadMissed) {
  const ProcessorTimes after{.wall_seconds = 10, .running_seconds = 7.5, .throttled_seconds = 40};
  EXPECT_DOUBLE_EQ(shares_between({}, after).throttled, 0.25);
}

}  // namespace
}  // namespace distbench::test
