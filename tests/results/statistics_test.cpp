#include "results/statistics.hpp"

#include <gtest/gtest.h>

#include "results/metrics.hpp"

#include "tests/support/synthetic.hpp"

namespace distbench::test {
namespace {

TEST(Statistics, MedianOfOddAndEvenCounts) {
  EXPECT_EQ(median(std::vector<double>{5, 1, 9}), 5);
  EXPECT_EQ(median(std::vector<double>{5, 1, 9, 2}), 3.5);
}

TEST(Statistics, SpreadKeepsItsDigitsOnALargeMean) {
  const RankSpread spread =
      spread_over_ranks(std::vector<double>{1e9 + 1, 1e9 + 3, 1e9 + 3, 1e9 + 1});
  EXPECT_EQ(spread.min, 1e9 + 1);
  EXPECT_EQ(spread.mean, 1e9 + 2);
  EXPECT_EQ(spread.max, 1e9 + 3);
  EXPECT_EQ(spread.deviation, 1);
  EXPECT_EQ(spread.slowest_rank, 1);
}

TEST(Metrics, RatesAreSummedOverTheRanks) {
  const Metrics metrics = metrics_of(synthetic_point(4, 2));
  EXPECT_EQ(metrics.cells_per_second, 2000);
  EXPECT_EQ(metrics.bytes_per_second, 32000);
  EXPECT_EQ(metrics.copy_bytes_per_second, 128000);
  EXPECT_EQ(metrics.copy_share, 0.25);
  EXPECT_EQ(metrics.halo_share, 0.25);
  EXPECT_EQ(metrics.io_bytes_per_second, 64000);
}

TEST(Metrics, BlameGoesByComputePerCellAndNotByWaitsOrSize) {
  Point point = synthetic_point(3, 1);
  point.rank_cells = {2000, 1000, 1000};
  point.regions[1].rank_seconds = {0.9, 0.4, 0.6};
  point.regions[2].rank_seconds = {0.1, 0.6, 0.4};
  EXPECT_EQ(metrics_of(point).slowest_rank, 2);
}

TEST(Metrics, HiddenTimeIsTheExchangeAloneLessWhatStaysExposed) {
  Point point = synthetic_point(4, 2);
  EXPECT_EQ(metrics_of(point).hidden_seconds, 0.5);
  EXPECT_EQ(metrics_of(point).sent_bytes_per_second, 6400);
  point.rank_exchange_alone_seconds.assign(4, 0.1);
  EXPECT_EQ(metrics_of(point).hidden_seconds, 0);
  point.key.overlap = false;
  EXPECT_FALSE(metrics_of(point).hidden_seconds);
}

TEST(Metrics, WithNoComputeTheBandwidthIsOverTheWholeStep) {
  Point point = synthetic_point(4, 2);
  point.rank_cells.assign(4, 0);
  EXPECT_EQ(metrics_of(point).sent_bytes_per_second, 3200);
  EXPECT_FALSE(metrics_of(point).cells_per_second);
  EXPECT_FALSE(metrics_of(point).hidden_seconds);
}

TEST(Metrics, ARooflineIsAShareOfEachCeiling) {
  Point point = synthetic_point(4, 2);
  point.kernels[0].rank_seconds.assign(4, 1);
  const Roofline roofline = roofline_of(point.kernels[0], metrics_of(point));
  EXPECT_EQ(roofline.bytes_per_cell, 16);
  EXPECT_EQ(roofline.operations_per_cell, 8);
  EXPECT_EQ(roofline.copy_share, 0.5);
  EXPECT_EQ(roofline.fma_share, 0.1);
}

TEST(Metrics, AWrongPointHasNone) {
  Point point = synthetic_point(1, 1);
  point.status = Status::wrong;
  EXPECT_FALSE(metrics_of(point).step_seconds);
  EXPECT_FALSE(metrics_of(point).cells_per_second);
}

}  // namespace
}  // namespace distbench::test
