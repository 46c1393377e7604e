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
