#include <gmock/gmock.h>

#include <cmath>

#include "decomposition/field_checks.hpp"

#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

// Primes, and enough for a halo of 3 on 8 ranks along any axis.
constexpr Triple prime_size{29, 31, 37};

/// The global index that a cell stands for, or nothing if the exchange must leave it alone.
std::optional<Index> expected_index(const FieldLayout& layout, const Axes& periodic, Reach reach,
                                    const Cell& cell) {
  Index index = 0;
  int outside = 0;
  for (int axis = 2; axis >= 0; --axis) {
    const Index size = layout.global_size[axis];
    const Index global = layout.global_origin[axis] + cell[axis];
    if (!periodic[axis] && (global < 0 || global >= size)) return std::nullopt;
    if (cell[axis] < 0 || cell[axis] >= layout.extent[axis]) ++outside;
    index = index * size + (global + size) % size;
  }
  if (outside > 1 && reach == Reach::faces) return std::nullopt;
  return index;
}

template <class Real>
Index count_wrong(const Domain& domain, const Field<Real>& field, Reach reach, Index offset) {
  HostField<Real> host(domain, field);
  Index wrong = 0;
  for_each_in(field.layout.with_halo(), [&](const Cell& cell) {
    const auto index = expected_index(field.layout, domain.partition().periodic(), reach, cell);
    const bool right =
        index ? host[cell] == static_cast<Real>(*index + offset) : std::isnan(host[cell]);
    wrong += right ? 0 : 1;
  });
  return wrong;
}

/// Fields of every kind share one exchange, which runs twice.
void expect_right_halos(Domain& domain, Reach reach) {
  const auto wide = domain.add_field<double>("wide", {.halo = {3, 3, 3}});
  const auto uneven = domain.add_field<float>("uneven", {.halo = {1, 0, 2}});
  const auto faces = domain.add_field<double>("faces", {.halo = {2, 2, 2}, .on_faces = all_axes});
  const auto flat = domain.add_field<float>("flat", {{3, 3, 3}, {true, true, false}});
  HaloExchange& exchange = domain.add_exchange({wide, uneven, faces, flat}, reach);
  for (const Index round : {0, 1000}) {
    fill_with_indices(domain, wide, round);
    fill_with_indices(domain, uneven, round + 1);
    fill_with_indices(domain, faces, round + 2);
    fill_with_indices(domain, flat, round + 3);
    exchange.run();
    EXPECT_EQ(count_wrong(domain, wide, reach, round), 0);
    EXPECT_EQ(count_wrong(domain, uneven, reach, round + 1), 0);
    EXPECT_EQ(count_wrong(domain, faces, reach, round + 2), 0);
    EXPECT_EQ(count_wrong(domain, flat, reach, round + 3), 0);
  }
  EXPECT_EQ(count_misplaced_cells(domain, exchange), 0);
}

TEST(HaloExchange, HalosHoldTheRightGlobalIndicesOnEveryPartition) {
  const Communicator world = Communicator::world();
  for (const Triple& shape : all_shapes(world.size())) {
    for (const Axes& periodic : {all_axes, Axes{}, Axes{true, false, true}}) {
      for (const Reach reach : {Reach::faces, Reach::edges_and_corners}) {
        SCOPED_TRACE(to_text(shape) + " " + testing::PrintToString(periodic));
        Rig rig(world, Partition::even(prime_size, shape, periodic));
        expect_right_halos(rig.domain, reach);
      }
    }
  }
}

TEST(HaloExchange, WorksWhenRanksAreExactlyAsThickAsTheHalo) {
  const Communicator world = Communicator::world();
  const Triple shape = all_shapes(world.size()).back();
  Rig rig(world, Partition::even({3 * shape[0], 3, 3}, shape, all_axes));
  expect_right_halos(rig.domain, Reach::edges_and_corners);
}

TEST(HaloExchange, EveryTransportWorksInSmallChunksAndToItself) {
  const Communicator world = Communicator::world();
  for (const TransportKind& kind : usable_transports(world)) {
    for (const bool overlap : {true, false}) {
      SCOPED_TRACE(kind.name);
      Rig rig(world, Partition::even(prime_size, {1, 1, world.size()}, all_axes),
              {.overlap = overlap, .self_messages = true}, kind, 1001);
      expect_right_halos(rig.domain, Reach::edges_and_corners);
    }
  }
}

/// The value at a point of a grid that folds, in half cells. The fold is a half turn about each of
/// the poles, which lie on the upper edge at the start and the middle of x.
double value_by_place(const Triple& cells, Index x, Index y, Index z, bool is_vector) {
  const Index round = 2 * cells[0];
  x = (x + round) % round;
  const bool is_mirrored = y > 2 * cells[1] || (y == 2 * cells[1] && x > cells[0]);
  if (is_mirrored) {
    x = (round - x) % round;
    y = 4 * cells[1] - y;
  }
  return static_cast<double>(1 + x + 100 * y + 10000 * z) * (is_mirrored && is_vector ? -1 : 1);
}

template <class Real>
void expect_right_fold(Domain& domain, const FieldShape& shape) {
  const auto field = domain.add_field<Real>("field", shape);
  HaloExchange& exchange = domain.add_exchange({field}, Reach::edges_and_corners);
  const Triple cells = domain.partition().global_size();
  const Cell origin = to_cell(field.layout.global_origin);
  const auto half_cells = [&](const Cell& cell, int axis) {
    return 2 * (origin[axis] + cell[axis]) + (shape.on_faces[axis] ? 0 : 1);
  };
  const auto expected = [&](const Cell& cell) {
    return static_cast<Real>(value_by_place(cells, half_cells(cell, 0), half_cells(cell, 1),
                                            origin.z + cell.z, shape.is_vector));
  };
  HostField<Real> before(domain, field);
  for_each_in(field.layout.owned(), [&](const Cell& cell) {
    const bool is_repeat = half_cells(cell, 1) == 2 * cells[1] && half_cells(cell, 0) > cells[0];
    if (!is_repeat) before[cell] = expected(cell);
  });
  before.upload();
  exchange.run();
  HostField<Real> after(domain, field);
  Index wrong = 0;
  for_each_in(field.layout.with_halo(), [&](const Cell& cell) {
    const bool right =
        origin.y + cell.y < 0 ? std::isnan(after[cell]) : after[cell] == expected(cell);
    wrong += right ? 0 : 1;
  });
  EXPECT_EQ(wrong, 0);
  EXPECT_EQ(count_misplaced_cells(domain, exchange), 0);
}

TEST(HaloExchange, AFoldMirrorsEveryStaggeringAndReversesVectors) {
  const Communicator world = Communicator::world();
  for (const Triple& shape : all_shapes(world.size())) {
    // Neither width is cut alike from both ends.
    for (const Index width : {29, 34}) {
      SCOPED_TRACE(to_text(shape) + " " + std::to_string(width));
      Rig rig(world, Partition::even({width, 25, 8}, shape, {true, false, false}, true),
              {.self_messages = width == 29});
      expect_right_fold<double>(rig.domain, {.halo = {3, 3, 0}});
      expect_right_fold<float>(rig.domain, {{2, 3, 0}, all_axes, {true, false, false}, true});
      expect_right_fold<double>(rig.domain, {{3, 2, 0}, all_axes, {false, true, false}, true});
      expect_right_fold<float>(rig.domain, {{1, 1, 0}, {true, true, false}, {true, true, false}});
      expect_right_fold<double>(rig.domain, {{}, all_axes, {false, true, false}, true});
    }
  }
}

TEST(HaloExchange, ItsCheckSeesAFoldThatIsNotMade) {
  const Communicator world = Communicator::world();
  const Triple shape{world.size(), 1, 1};
  Rig folded(world, Partition::even(prime_size, shape, {true, false, false}, true));
  Rig walled(world, Partition::even(prime_size, shape, {true, false, false}));
  const auto field = walled.domain.add_field<double>("field", {.halo = {0, 1, 0}});
  EXPECT_EQ(count_misplaced_cells(folded.domain, walled.domain.add_exchange({field}, Reach::faces)),
            prime_size[0] * prime_size[2]);
}

class LaunchLog final : public device::LaunchObserver {
 public:
  void before_launch(const device::Stream& /*stream*/, const device::LaunchWork& work) override {
    labels.emplace_back(work.label);
  }
  void after_launch(const device::Stream& /*stream*/) override {}

  std::vector<std::string> labels;
};

TEST(HaloExchange, ManyFieldsTakeOneLaunchToPackAndOneToUnpack) {
  const Communicator world = Communicator::world();
  Rig rig(world, Partition::even(prime_size, {1, world.size(), 1}, all_axes),
          {.self_messages = true});
  std::vector<AnyField> fields;
  while (fields.size() < 5) fields.push_back(rig.domain.add_field<float>("f", {{2, 2, 2}}));
  HaloExchange& exchange = rig.domain.add_exchange(fields, Reach::edges_and_corners);
  LaunchLog log;
  rig.domain.observe_launches(&log);
  exchange.run();
  EXPECT_THAT(log.labels, testing::ElementsAre("halo_pack", "halo_unpack"));
}

TEST(Checksum, SeesTwoValuesChangePlaces) {
  const Communicator world = Communicator::world();
  Rig rig(world, Partition::even(prime_size, {world.size(), 1, 1}, all_axes));
  const auto field = rig.domain.add_field<double>("field", {});
  fill_with_indices(rig.domain, field);
  const std::uint64_t before = checksum(rig.domain, {field});
  HostField<double> host(rig.domain, field);
  std::swap(host[{0, 0, 0}], host[{1, 0, 0}]);
  if (world.is_root()) host.upload();
  EXPECT_NE(checksum(rig.domain, {field}), before);
}

}  // namespace
}  // namespace distbench::test
