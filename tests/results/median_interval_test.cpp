#include "results/median_interval.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

/// 1 to `count`, with low and high values in turn, so that nothing is merged.
std::vector<double> alternating(int count) {
  std::vector<double> values;
  values.reserve(count);
  for (int index = 0; index < count; ++index) {
    const int value = index % 2 == 0 ? 1 + index / 2 : count - index / 2;
    values.push_back(value);
  }
  return values;
}

TEST(MedianInterval, IsNullBelowSixSamples) {
  EXPECT_FALSE(estimate_median(alternating(5)).interval);
  EXPECT_EQ(estimate_median(alternating(5)).median, 3);
}

TEST(MedianInterval, MatchesTheBinomialTables) {
  for (const auto& [count, low] : {std::pair{6, 1}, {9, 2}, {20, 6}, {100, 40}, {10000, 4902}}) {
    const Interval interval = estimate_median(alternating(count)).interval.value_or(Interval{});
    EXPECT_EQ(interval.low, low) << count;
    EXPECT_EQ(interval.high, count + 1 - low) << count;
  }
}

TEST(MedianInterval, WarnsOfADriftThatASpikeWouldHide) {
  std::vector<double> samples(200);
  std::iota(samples.begin(), samples.end(), 1000);
  samples[77] = 1e9;
  EXPECT_TRUE(estimate_median(samples).correlated);
}

TEST(MedianInterval, EqualSamplesAreNotCorrelated) {
  const MedianEstimate estimate = estimate_median(std::vector<double>(10, 2));
  EXPECT_FALSE(estimate.correlated);
  EXPECT_EQ(estimate.relative_margin(), 0);
}

struct Shares {
  double covered_or_warned = 0;
  double warned = 0;
};

Shares simulate(int count, double correlation) {
  constexpr int trials = 1000;
  Shares shares;
  for (int seed = 0; seed < trials; ++seed) {
    NoisyTimes times(seed, 0.05, correlation);
    std::vector<double> samples(count);
    std::ranges::generate(samples, [&] { return times.next(); });
    const MedianEstimate estimate = estimate_median(samples);
    const auto [low, high] = estimate.interval.value_or(Interval{});
    if (estimate.correlated || (low <= 1 && 1 <= high)) shares.covered_or_warned += 1.0 / trials;
    if (estimate.correlated) shares.warned += 1.0 / trials;
  }
  return shares;
}

TEST(MedianInterval, CoversTheTrueMedianOrWarns) {
  for (const int count : {6, 10, 20, 50, 200}) {
    for (const double correlation : {0.0, 0.3, 0.6, 0.8, 0.9, 0.97}) {
      EXPECT_GE(simulate(count, correlation).covered_or_warned, 0.9)
          << count << " samples, correlation " << correlation;
    }
  }
}

TEST(MedianInterval, SeldomWarnsOfIndependentSamples) {
  EXPECT_LE(simulate(50, 0).warned, 0.1);
  EXPECT_LE(simulate(200, 0).warned, 0.01);
}

}  // namespace
}  // namespace distbench::test
