#include "decomposition/transpose.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

/// Cuts at random, so that pieces are uneven, and some are empty.
Distribution random_distribution(const Triple& size, int ranks, std::mt19937& random) {
  const std::vector<Triple> shapes = all_shapes(ranks);
  const Triple shape = shapes[random() % shapes.size()];
  Partition::Cuts cuts;
  for (int axis = 0; axis < 3; ++axis) {
    cuts[axis] = {0, size[axis]};
    while (std::ssize(cuts[axis]) <= shape[axis]) {
      cuts[axis].push_back(static_cast<Index>(random()) % (size[axis] + 1));
    }
    std::ranges::sort(cuts[axis]);
  }
  Distribution boxes;
  for_each_in({{}, to_cell(shape)}, [&](const Cell& piece) {
    Box& box = boxes.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      box.begin[axis] = cuts[axis][piece[axis]];
      box.end[axis] = cuts[axis][piece[axis] + 1];
    }
  });
  return boxes;
}

/// A code for each four bytes of each cell, in the order [z][y][x] or [y][z][x].
std::vector<Bits32> codes_of(const Box& box, int value_bytes, bool y_is_slowest) {
  Box order = box;
  if (y_is_slowest)
    order = {{box.begin.x, box.begin.z, box.begin.y}, {box.end.x, box.end.z, box.end.y}};
  std::vector<Bits32> codes;
  for_each_in(order, [&](Cell cell) {
    if (y_is_slowest) std::swap(cell.y, cell.z);
    for (int word = 0; word < value_bytes / 4; ++word) {
      codes.push_back(word + 4 * (cell.x + 100 * (cell.y + 100 * cell.z)));
    }
  });
  return codes;
}

void expect_transposed(Domain& domain, const Distribution& from, const Distribution& to,
                       int value_bytes) {
  const int rank = domain.ranks().rank();
  const TransposePlan plan =
      plan_transpose(from, to, rank, value_bytes, domain.options().self_messages);
  const Box& own = to[rank];
  const std::vector<Bits32> expected = codes_of(own, value_bytes, true);
  const device::Stream& stream = domain.stream();
  const device::Buffer source =
      device::upload(stream, "from", codes_of(from[rank], value_bytes, false));
  const device::Buffer target =
      device::upload(stream, "to", std::vector<Bits32>(expected.size(), ~0U));
  Transpose transpose(
      domain, plan, {from[rank], CopyEnd::packed_at(source.data(), from[rank]), value_bytes},
      {own, {target.data(), own.extent(0) * own.extent(2), own.extent(0)}, value_bytes},
      {"outgoing", plan.outgoing_bytes}, {"incoming", plan.incoming_bytes});
  transpose.run();
  domain.poison_halos(true);
  transpose.run();
  EXPECT_EQ(device::download(stream, target.data<Bits32>(), std::ssize(expected)), expected);
}

TEST(Transpose, PutsEveryValueInItsPlaceOverEveryTransport) {
  const Communicator world = Communicator::world();
  const Triple size{43, 9, 11};
  const Partition partition = Partition::even(size, {world.size(), 1, 1}, all_axes);
  std::mt19937 random(7);
  for (const TransportKind& kind : usable_transports(world)) {
    for (int trial = 0; trial < 12; ++trial) {
      SCOPED_TRACE(kind.name + " " + std::to_string(trial));
      constexpr std::int64_t short_chunks = 1000;
      Rig rig(world, partition, {.overlap = trial % 2 == 0, .self_messages = trial % 4 < 2}, kind,
              short_chunks);
      const Distribution from = random_distribution(size, world.size(), random);
      expect_transposed(rig.domain, from, random_distribution(size, world.size(), random),
                        4 << trial % 3);
    }
  }
}

}  // namespace
}  // namespace distbench::test
