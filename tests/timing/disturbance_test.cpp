#include "timing/disturbance.hpp"

#include <gmock/gmock.h>

#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

TEST(DelayMeter, GivesADelayToTheLongRegionThatHeldIt) {
  double queued = 100;
  Recorder recorder;
  recorder.set_warm_up(0);
  recorder.measure_delays([&] { return queued; });
  double time = 0;
  const auto stay = [&](const char* region, double seconds, double delay) {
    recorder.post(recorder.region(region), true, time);
    queued += delay;
    recorder.post(recorder.region(region), false, time += seconds);
  };
  for (int step = 0; step < 3; ++step) {
    recorder.post(recorder.region("step"), true, time);
    stay("step/compute", 2, 1);
    stay("step/halo", 4, 0.25);
    recorder.post(recorder.region("step"), false, time);
    stay("between", 8, 8);
  }
  EXPECT_DOUBLE_EQ(recorder.delays().working_seconds, 3);
  EXPECT_DOUBLE_EQ(recorder.delays().communicating_seconds, 0.75);
}

/// Rank 0 works for the whole of a step of two seconds, and rank 1 waits through the second.
std::string warning_if(const RankDisturbance& first, const RankDisturbance& second,
                       bool delays_are_timed = true) {
  const Disturbance disturbance =
      disturbance_of(point_with(2, {.slow_rank = 2}), std::array{first, second}, delays_are_timed);
  return disturbance_warning(disturbance).value_or(Warning{}).message;
}

RankDisturbance queued_for(double working, double communicating) {
  const double share = (working + communicating) / 2;
  return {.processor = {.running = 1 - share, .queued = share},
          .delays = Delays{working, communicating}};
}

TEST(Disturbance, MarksARankThatLostOverTwoPercent) {
  const RankDisturbance calm = queued_for(0, 0);
  EXPECT_THAT(warning_if(queued_for(1, 0), calm),
              testing::StartsWith("rank 0 lost 50.0% of its time to another process;"));
  EXPECT_THAT(warning_if(queued_for(0.05, 0), queued_for(0.06, 0)),
              testing::StartsWith("rank 1 lost 3.0% of its time to another process, and 1 other"));
  EXPECT_EQ(warning_if(queued_for(0.03, 0), calm), "");
}

TEST(Disturbance, ARankThatOnlyWaitedLostNothing) {
  for (const bool delays_are_timed : {true, false}) {
    EXPECT_EQ(warning_if(queued_for(0, 0), queued_for(0, 0.9), delays_are_timed), "");
  }
}

TEST(Disturbance, OneThatEndedBeforeTheBreakdownStillMarksACase) {
  RankDisturbance earlier = queued_for(1, 0);
  earlier.delays = Delays{};
  EXPECT_THAT(warning_if(earlier, queued_for(0, 0), false), testing::HasSubstr("0 lost 50.0%"));
  EXPECT_THAT(warning_if(queued_for(0, 0), earlier, false), testing::HasSubstr("1 lost 25.0%"));
}

TEST(Disturbance, NamesWhatTookTheTimeAndCountsItOnce) {
  const auto warning = [](const ProcessorShares& shares, double queued_seconds = 0) {
    return warning_if({.processor = shares, .delays = Delays{queued_seconds, 0}}, queued_for(0, 0));
  };
  EXPECT_THAT(warning({.running = 0.8, .queued = 0, .stolen = 0.2}),
              testing::HasSubstr("20.0% of its time to the hypervisor"));
  for (const double queued : {0.0, 0.3}) {
    EXPECT_THAT(warning({.running = 0.7, .queued = queued, .throttled = 0.3}, 2 * queued),
                testing::HasSubstr("30.0% of its time to a CPU quota"));
  }
}

TEST(Disturbance, AKernelThatKeepsNoRunQueueTimesGivesNoShare) {
  const std::array ranks{queued_for(0, 0), RankDisturbance{}};
  EXPECT_TRUE(disturbance_of(point_with(2, {}), ranks, true).process_share.empty());
}

}  // namespace
}  // namespace distbench::test
