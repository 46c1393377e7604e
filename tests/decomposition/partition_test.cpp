#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "decomposition/field.hpp"
#include "decomposition/partition_choice.hpp"

namespace distbench {
namespace {

TEST(Partition, SpreadsRemaindersAndCoversTheGrid) {
  std::mt19937 random(7);
  const auto up_to = [&](Index maximum) { return 1 + static_cast<Index>(random()) % maximum; };
  for (int trial = 0; trial < 200; ++trial) {
    const Triple shape{up_to(5), up_to(5), up_to(5)};
    const Triple size{4 + up_to(100), 4 + up_to(100), 4 + up_to(100)};
    const Partition partition = Partition::even(size, shape, all_axes);
    Index cells = 0;
    for (int rank = 0; rank < product(shape); ++rank) {
      cells += product(partition.extent(rank));
      for (int axis = 0; axis < 3; ++axis) {
        const Index surplus = partition.extent(rank)[axis] - size[axis] / shape[axis];
        EXPECT_TRUE(surplus == 0 || surplus == 1);
        Triple step{};
        step[axis] = 1;
        EXPECT_EQ((partition.origin(rank)[axis] + partition.extent(rank)[axis]) % size[axis],
                  partition.origin(partition.neighbour(rank, step).value_or(-1))[axis]);
      }
    }
    EXPECT_EQ(cells, product(size));
  }
}

TEST(Partition, WrapsOnlyPeriodicAxes) {
  const Partition partition = Partition::even({9, 9, 9}, {3, 2, 1}, {true, false, true});
  EXPECT_EQ(partition.neighbour(0, {-1, 0, 0}), 2);
  EXPECT_EQ(partition.neighbour(0, {-1, 1, 0}), 5);
  EXPECT_EQ(partition.neighbour(0, {0, 0, 1}), 0);
  EXPECT_FALSE(partition.neighbour(0, {0, -1, 0}));
  EXPECT_FALSE(partition.neighbour(5, {1, 1, 0}));
}

TEST(Partition, CountsPast32Bits) {
  const Partition partition = Partition::even({10'000'000'001, 100, 100}, {2, 1, 1}, all_axes);
  EXPECT_EQ(partition.origin(1)[0], 5'000'000'001);
  EXPECT_GE(FieldLayout(partition, 1, {}, 8).total_bytes, 400'000'000'000'000);
}

TEST(Partition, RefusesAnEmptyPiece) {
  EXPECT_THROW(Partition::even({2, 2, 2}, {3, 1, 1}, all_axes), std::invalid_argument);
}

TEST(PartitionChoice, WeakShapesAreNearlyEqual) {
  EXPECT_EQ(most_equal_shape(2, all_axes), (Triple{1, 1, 2}));
  EXPECT_EQ(most_equal_shape(4, all_axes), (Triple{1, 2, 2}));
  EXPECT_EQ(most_equal_shape(7, all_axes), (Triple{1, 1, 7}));
  EXPECT_EQ(most_equal_shape(12, all_axes), (Triple{2, 2, 3}));
  EXPECT_EQ(most_equal_shape(100000, all_axes), (Triple{40, 50, 50}));
  EXPECT_EQ(most_equal_shape(8, {true, true, false}), (Triple{2, 4, 1}));
}

TEST(PartitionChoice, GlobalShapesCutTheLeastAreaThatFits) {
  const Triple one{1, 1, 1};
  EXPECT_EQ(min_traffic_shape(8, all_axes, {1024, 64, 64}, all_axes, one), (Triple{8, 1, 1}));
  EXPECT_EQ(min_traffic_shape(64, all_axes, {512, 512, 512}, all_axes, one), (Triple{4, 4, 4}));
  EXPECT_EQ(min_traffic_shape(8, all_axes, {64, 64, 64}, {}, one), (Triple{2, 2, 2}));
  EXPECT_EQ(min_traffic_shape(4, all_axes, {8, 9, 11}, all_axes, {3, 3, 3}), (Triple{1, 2, 2}));
}

TEST(FieldLayout, FacesBetweenWallsGainOneValueOnTheLastRank) {
  const Partition partition = Partition::even({8, 8, 8}, {2, 1, 1}, {false, true, true});
  const FieldShape shape{.halo = {2, 2, 2}, .spans = {true, true, false}, .on_faces = {true, true}};
  EXPECT_EQ(FieldLayout(partition, 0, shape, 8).extent, (Triple{4, 8, 1}));
  EXPECT_EQ(FieldLayout(partition, 1, shape, 8).extent, (Triple{5, 8, 1}));
  EXPECT_EQ(FieldLayout(partition, 1, shape, 8).global_size, (Triple{9, 8, 1}));
  EXPECT_EQ(FieldLayout(partition, 1, shape, 8).halo, (Triple{2, 2, 0}));
}

TEST(FieldLayout, PaddingAddsUnderATenth) {
  for (Index width = 1; width < 700; ++width) {
    for (const int bytes : {4, 8}) {
      const Partition partition = Partition::even({width, 20, 20}, {1, 1, 1}, all_axes);
      const FieldLayout layout(partition, 0, {.halo = {1, 1, 1}}, bytes);
      EXPECT_LT(10 * layout.total_bytes, 11 * layout.with_halo().cells() * bytes) << width;
    }
  }
}

}  // namespace
}  // namespace distbench
