#include "sweep/plan/footprint.hpp"

#include <algorithm>

#include "device/runtime.hpp"

namespace distbench {
namespace {

template <class Real>
std::vector<AnyField> declare_by_counts(const CaseNeeds& needs, const RankStorage& storage) {
  const AnyField field = storage.add_field<Real>("", {needs.halo});
  storage.count(&Footprint::field_bytes, (needs.fields - 1) * field.layout.total_bytes);
  const auto copies = [](int count, const AnyField& one) {
    return std::vector(std::max(count, 0), one);
  };
  for (const auto& [fields, reach, shape] : needs.exchanges) {
    const FieldLayout layout(storage.partition, storage.rank,
                             shape.value_or(FieldShape{needs.halo}), sizeof(Real));
    static_cast<void>(storage.add_exchange(copies(fields, {"", layout}), reach));
  }
  return copies(needs.state_fields, field);
}

/// Returns the state's fields.
std::vector<AnyField> declare(const PlannedPoint& point, const Partition& partition, int rank,
                              Footprint& sum) {
  const RankStorage storage(partition, rank, point.self_messages, sum);
  if (point.needs.declare) return point.needs.declare(storage, point.precision);
  return point.precision == Precision::f32 ? declare_by_counts<float>(point.needs, storage)
                                           : declare_by_counts<double>(point.needs, storage);
}

Footprint footprint_of_rank(const PlannedPoint& point, const Partition& partition, int rank) {
  Footprint footprint;
  declare(point, partition, rank, footprint);
  if (!device::is_gpu() || !point.transport->stages_on_host) footprint.staging_bytes = 0;
  return footprint;
}

}  // namespace

Footprint footprint_of(const PlannedPoint& point) {
  const Partition partition = point.partition();
  // Between walls, the rank diagonally next to a corner has more neighbours than that one.
  Triple inwards = point.key.partition;
  for (Index& step : inwards) step = step > 1 ? 1 : 0;
  const int inner_rank = partition.neighbour(0, inwards).value_or(0);
  return std::ranges::max({footprint_of_rank(point, partition, partition.largest_rank()),
                           footprint_of_rank(point, partition, inner_rank)},
                          {}, &Footprint::device_bytes);
}

double snapshot_bytes(const PlannedPoint& point) {
  Footprint unused;
  double bytes = 0;
  for (const AnyField& field : declare(point, point.partition(), 0, unused)) {
    bytes += static_cast<double>(product(field.layout.global_size)) * field.layout.value_bytes;
  }
  return bytes;
}

}  // namespace distbench
