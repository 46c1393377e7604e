#include "decomposition/halo_plan.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "decomposition/overlap.hpp"

#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

HaloPlan plan_for(const Triple& shape, Reach reach, Index cells = 12, bool self_messages = false) {
  const Partition partition = Partition::even({cells, cells, cells}, shape, all_axes);
  const FieldLayout wide(partition, 0, {.halo = {2, 2, 2}}, 8);
  const FieldLayout narrow(partition, 0, {.halo = {1, 1, 1}}, 4);
  return plan_halos(partition, 0, {wide, narrow}, reach, self_messages);
}

TEST(HaloPlan, HasOneMessageForEachDistinctPeer) {
  EXPECT_EQ(plan_for({1, 1, 1}, Reach::edges_and_corners).messages.size(), 0);
  EXPECT_EQ(plan_for({1, 1, 1}, Reach::faces, 12, true).messages.size(), 1);
  EXPECT_EQ(plan_for({1, 1, 2}, Reach::edges_and_corners).messages.size(), 1);
  EXPECT_EQ(plan_for({2, 2, 2}, Reach::faces).messages.size(), 3);
  EXPECT_EQ(plan_for({2, 2, 2}, Reach::edges_and_corners).messages.size(), 7);
  EXPECT_EQ(plan_for({3, 3, 3}, Reach::faces).messages.size(), 6);
  EXPECT_EQ(plan_for({3, 3, 3}, Reach::edges_and_corners).messages.size(), 26);
}

TEST(HaloPlan, SendsNoMoreThanTheFaces) {
  EXPECT_EQ(plan_for({1, 1, 2}, Reach::faces).outgoing_bytes, 2 * 12 * 12 * (2 * 8 + 1 * 4));
}

TEST(HaloPlan, OnlyMessagesShrinkTheInterior) {
  const Box interior = plan_for({1, 1, 2}, Reach::edges_and_corners).interior;
  EXPECT_EQ(interior.cells(), 12 * 12 * 2);
  EXPECT_EQ(interior.begin.z, 2);
}

TEST(HaloPlan, RowsAreSplitOnCacheLinesAndOnACpuOnlyInAFewPlanes) {
  const Box whole{{}, {250, 10, 82}};
  const Box on_gpu = early_part({{1, 0, 1}, {249, 10, 81}}, whole, 1);
  EXPECT_EQ(on_gpu.begin.x, 16);
  EXPECT_EQ(on_gpu.end.x, 240);
  EXPECT_EQ(on_gpu.extent(2), 80);
  EXPECT_EQ(early_part({{1, 0, 1}, {249, 10, 81}}, whole, usual_split_share).extent(2), 10);
  EXPECT_EQ(early_part({{0, 1, 1}, {250, 9, 81}}, whole, usual_split_share).cells(), 250 * 8 * 80);
  EXPECT_EQ(early_part({{1, 1, 0}, {249, 81, 1}}, {{}, {250, 82, 1}}, usual_split_share).extent(1),
            10);
}

TEST(HaloPlan, AFoldReachesEveryRankThatHoldsTheMirroredColumns) {
  // Rank 3 has columns 0 to 9, whose mirror images are 10 to 19.
  const Partition partition({{{0, 10, 14, 20}, {0, 5, 10}, {0, 1}}}, {true, false, false}, true);
  const FieldLayout field(partition, 3, {.halo = {0, 2, 0}}, 8);
  const HaloPlan plan = plan_halos(partition, 3, {field}, Reach::faces);
  std::map<int, Index> values;
  for (const Message& message : plan.messages) values[message.peer] = message.receive_bytes / 8;
  EXPECT_EQ(values, (std::map<int, Index>{{0, 2 * 10}, {4, 2 * 4}, {5, 2 * 6}}));
  EXPECT_EQ(plan.interior.extent(1), 1);
}

TEST(HaloPlan, WhatOneRankSendsItsPeerReceivesOnAnyCuts) {
  std::mt19937 random(21);
  const auto below = [&](Index count) { return static_cast<Index>(random() % count); };
  for (int trial = 0; trial < 60; ++trial) {
    Partition::Cuts cuts{{{0}, {0}, {0}}};
    for (std::vector<Index>& axis : cuts) {
      for (Index piece = below(3); piece >= 0; --piece) axis.push_back(axis.back() + 1 + below(6));
    }
    const bool folds = trial % 3 != 0;
    const Partition partition(cuts, {true, !folds, below(2) == 0}, folds);
    const FieldShape shape{{below(4), below(4), below(2)},
                           {true, true, below(2) == 0},
                           {below(2) == 0, below(2) == 0, below(2) == 0}};
    std::map<std::pair<int, int>, Index> unmatched;
    for (int rank = 0; rank < product(partition.shape()); ++rank) {
      const HaloPlan plan = plan_halos(partition, rank, {{partition, rank, shape, 8}},
                                       trial % 2 == 0 ? Reach::faces : Reach::edges_and_corners);
      for (const Message& message : plan.messages) {
        unmatched[{rank, message.peer}] += message.send_bytes;
        unmatched[{message.peer, rank}] -= message.receive_bytes;
      }
    }
    for (const auto& [ends, bytes] : unmatched) EXPECT_EQ(bytes, 0) << "in trial " << trial;
  }
}

TEST(HaloPlan, InteriorAndShellCoverEachCellOnce) {
  const Box whole{{}, {5, 6, 7}};
  for (const Box& interior : {Box{{1, 2, 0}, {4, 6, 5}}, whole, Box{{3, 0, 0}, {2, 6, 7}}}) {
    std::map<Triple, int> visits;
    std::vector<Box> boxes = shell_around(interior, whole);
    boxes.push_back(interior);
    Index total = 0;
    for (const Box& box : boxes) {
      total += box.cells();
      for_each_in(box, [&](Cell cell) { ++visits[{cell.x, cell.y, cell.z}]; });
    }
    EXPECT_EQ(total, whole.cells());
    EXPECT_EQ(visits.size(), whole.cells());
  }
}

}  // namespace
}  // namespace distbench::test
