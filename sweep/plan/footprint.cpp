#include "sweep/plan/footprint.hpp"

#include <algorithm>
#include <set>
#include <utility>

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

/// Along each axis: the widest piece, and the widest of those that have a neighbour on both sides.
std::set<int> widest_ranks(const Partition& partition) {
  const Triple shape = partition.shape();
  std::set<int> ranks{0};
  int stride = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const auto pieces = static_cast<int>(shape[axis]);
    const auto widest = [&](int first, int last) {
      int best = first;
      for (int piece = first; piece <= last; ++piece) {
        const auto width = [&](int of) { return partition.extent(of * stride)[axis]; };
        if (width(piece) > width(best)) best = piece;
      }
      return best;
    };
    for (const int rank : std::exchange(ranks, {})) {
      ranks.insert(rank + stride * widest(0, pieces - 1));
      if (pieces > 1) ranks.insert(rank + stride * widest(1, pieces - 2));
    }
    stride *= pieces;
  }
  return ranks;
}

}  // namespace

Footprint footprint_of_rank(const PlannedPoint& point, const Partition& partition, int rank) {
  Footprint footprint;
  declare(point, partition, rank, footprint);
  if (!device::is_gpu() || !point.transport->stages_on_host) footprint.staging_bytes = 0;
  return footprint;
}

Footprint footprint_of(const PlannedPoint& point) {
  const Partition partition = point.partition();
  std::set<int> ranks = widest_ranks(partition);
  if (point.needs.folds) {
    // Those on the fold have its messages as well.
    const Triple shape = partition.shape();
    for (const int rank : std::set(ranks)) {
      ranks.insert(rank +
                   static_cast<int>(shape[0] * (shape[1] - 1 - partition.coordinates(rank)[1])));
    }
  }
  if (point.needs.unlike_ranks) {
    for (const int rank : point.needs.unlike_ranks(partition)) ranks.insert(rank);
  }
  Footprint worst;
  double staging_bytes = 0;
  for (const int rank : ranks) {
    const Footprint own = footprint_of_rank(point, partition, rank);
    if (own.device_bytes() >= worst.device_bytes()) worst = own;
    staging_bytes = std::max(staging_bytes, own.staging_bytes);
  }
  worst.staging_bytes = staging_bytes;
  return worst;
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
