#include "timing/sampling.hpp"

#include <gtest/gtest.h>

#include "results/median_interval.hpp"

#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

TimeBatch steady(double step_seconds) {
  return [=](std::int64_t steps) { return step_seconds * static_cast<double>(steps); };
}

TEST(Sampling, NeedsBothTenSamplesAndASecond) {
  EXPECT_EQ(take_samples({}, 1, steady(0.5)).step_seconds.size(), 10);
  const Samples quick = take_samples({}, 2, steady(1.0 / 64));
  EXPECT_EQ(quick.step_seconds.size(), 32);
  EXPECT_EQ(quick.step_seconds.front(), 1.0 / 64);
  EXPECT_EQ(quick.stopped_by, "settled");
}

TEST(Sampling, StopsAtMaxTimeIfTheNoiseNeverSettles) {
  NoisyTimes times(1, 0.5, 0);
  const Samples samples =
      take_samples({.max_seconds = 3}, 1, [&](std::int64_t) { return 0.02 * times.next(); });
  EXPECT_EQ(samples.stopped_by, "max-time");
  EXPECT_TRUE(why_unsettled(samples.step_seconds));
}

TEST(Sampling, AFixedCountHasNoTimeLimitUnlessOneIsGiven) {
  const Samples samples = take_samples({.samples = 30}, 1, steady(1));
  EXPECT_EQ(samples.step_seconds.size(), 30);
  EXPECT_EQ(samples.stopped_by, "sample-count");
  EXPECT_EQ(take_samples({.samples = 30, .max_seconds = 5}, 1, steady(1)).step_seconds.size(), 5);
}

TEST(Sampling, WarmUpSizesASampleDespiteASlowFirstStep) {
  bool first = true;
  const auto batch = [&](std::int64_t steps) {
    return std::exchange(first, false) ? 2.0 : static_cast<double>(steps) / 1024;
  };
  EXPECT_EQ(warm_up({}, batch), 21);
  EXPECT_EQ(warm_up({}, steady(3)), 1);
  EXPECT_EQ(warm_up({.steps_per_sample = 7}, steady(1e-3)), 7);
}

// Stopping as soon as an interval looks good could spoil it, so the whole rule is tried.
TEST(Sampling, TheRuleCoversTheTrueMedianOrWarns) {
  constexpr int trials = 400;
  for (const double step_seconds : {0.02, 0.2}) {
    for (const double spread : {0.002, 0.02}) {
      for (const double correlation : {0.0, 0.5, 0.8, 0.95}) {
        int honest = 0;
        for (int seed = 0; seed < trials; ++seed) {
          NoisyTimes times(seed, spread, correlation);
          const auto samples =
              take_samples({}, 1, [&](std::int64_t) { return step_seconds * times.next(); });
          const auto [low, high] =
              estimate_median(samples.step_seconds).interval.value_or(Interval{});
          const bool covers = low <= step_seconds && step_seconds <= high;
          honest += covers || why_unsettled(samples.step_seconds) ? 1 : 0;
        }
        EXPECT_GE(honest, 0.9 * trials)
            << step_seconds << " s, spread " << spread << ", correlation " << correlation;
      }
    }
  }
}

}  // namespace
}  // namespace distbench::test
