#include "decomposition/halo_plan.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace distbench {
namespace {

/// Values that a rank needs, in global indices, and the side of it on which they lie.
struct HaloPart {
  Box box;
  Triple side;
};

/// Values that pass from one rank to another, each box in its own rank's indices.
struct HaloTransfer {
  int source_rank = 0;
  Box from;
  HaloPart to;
  BoxReflection reflection;
};

FieldLayout layout_on(const Partition& partition, int rank, const FieldLayout& field) {
  return {partition,
          rank,
          {field.halo, field.spans, field.on_faces, field.is_vector},
          field.value_bytes};
}

Box global_box(const FieldLayout& field, const Box& box) {
  return shifted_box(box, to_cell(field.global_origin));
}

Box local_box(const FieldLayout& field, const Box& box) {
  const auto [x, y, z] = field.global_origin;
  return shifted_box(box, {-x, -y, -z});
}

/// Along an axis that a field does not span, every rank holds all of it, and keeps to its own.
std::vector<int> holders_of(Box source, const Partition& partition, int rank,
                            const FieldLayout& field) {
  for (int axis = 0; axis < 3; ++axis) {
    if (field.spans[axis]) continue;
    source.begin[axis] = partition.origin(rank)[axis];
    source.end[axis] = source.begin[axis] + 1;
  }
  return partition.ranks_in(source);
}

std::vector<HaloPart> halo_parts(const GridTopology& topology, const FieldLayout& field,
                                 Reach reach) {
  const Box owned = global_box(field, field.owned());
  std::vector<HaloPart> parts{
      {shared_cells(owned, topology.repeated_faces(field.lattice())), {0, 1, 0}}};
  for (Index code = 0; code < 27; ++code) {
    const Triple side{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1};
    const auto axes_moved = 3 - std::ranges::count(side, 0);
    if (axes_moved == 0 || (axes_moved > 1 && reach == Reach::faces)) continue;
    Box box = owned;
    for (int axis = 0; axis < 3; ++axis) {
      if (side[axis] == 0) continue;
      box.begin[axis] = side[axis] < 0 ? owned.begin[axis] - field.halo[axis] : owned.end[axis];
      box.end[axis] = box.begin[axis] + field.halo[axis];
    }
    parts.push_back({box, side});
  }
  return parts;
}

/// Both ends of a message work this out, and so agree on its order.
std::vector<HaloTransfer> transfers_to(const Partition& partition, int rank,
                                       const FieldLayout& like, Reach reach) {
  const FieldLayout field = layout_on(partition, rank, like);
  std::vector<HaloTransfer> transfers;
  for (const auto& [box, side] : halo_parts(partition.topology(), field, reach)) {
    for (const BoxImage& image : partition.topology().sources_of(box, field.lattice())) {
      for (const int holder : holders_of(image.source, partition, rank, field)) {
        const FieldLayout held = layout_on(partition, holder, field);
        const BoxImage part = image.within(global_box(held, held.owned()));
        transfers.push_back({holder,
                             local_box(held, part.source),
                             {local_box(field, part.box), side},
                             part.reflection});
      }
    }
  }
  return transfers;
}

/// Any rank that needs values of this one is among these. Nearness is mutual between cells, and a
/// face is at most one cell further off.
std::set<int> ranks_near(const Partition& partition, int rank, const FieldLayout& field) {
  const FieldLayout cells(partition, rank,
                          {{field.halo[0] + 1, field.halo[1] + 1, field.halo[2] + 1}, field.spans},
                          field.value_bytes);
  std::set<int> near;
  for (const BoxImage& image :
       partition.topology().sources_of(global_box(cells, cells.with_halo()), cells.lattice())) {
    for (const int holder : holders_of(image.source, partition, rank, cells)) near.insert(holder);
  }
  return near;
}

void keep_clear_of(Box& interior, const Triple& cells, const Triple& halo, const Triple& side) {
  // Cells that need an edge or a corner by message need a face by message as well.
  if (std::ranges::count(side, 0) != 2) return;
  for (int axis = 0; axis < 3; ++axis) {
    // The last row reads the faces on a fold, even of a field with no halo.
    const Index width = std::max<Index>(halo[axis], 1);
    if (side[axis] < 0) interior.begin[axis] = std::max(interior.begin[axis], width);
    if (side[axis] > 0) interior.end[axis] = std::min(interior.end[axis], cells[axis] - width);
  }
}

}  // namespace

HaloPlan plan_halos(const Partition& partition, int rank, const std::vector<FieldLayout>& fields,
                    Reach reach, bool self_messages) {
  struct PackedBoxes {
    std::vector<PackedBox> sent;
    std::vector<PackedBox> received;
  };
  std::map<int, PackedBoxes> by_peer;
  const Triple cells = partition.extent(rank);
  HaloPlan plan;
  plan.interior = {{}, to_cell(cells)};

  for (std::size_t place = 0; place < fields.size(); ++place) {
    const FieldLayout& field = fields[place];
    for (const int target : ranks_near(partition, rank, field)) {
      for (const auto& [source, from, to, reflection] :
           transfers_to(partition, target, field, reach)) {
        if (source == rank && target == rank && !self_messages) {
          plan.wraps.push_back({place, from, to.box, reflection});
          continue;
        }
        if (source == rank) {
          by_peer[target].sent.push_back({place, from, field.value_bytes, reflection});
        }
        if (target == rank) {
          by_peer[source].received.push_back({place, to.box, field.value_bytes});
          keep_clear_of(plan.interior, cells, field.halo, to.side);
        }
      }
    }
  }
  // Doubles stay aligned after an odd number of floats.
  for (const auto& [peer, boxes] : by_peer) {
    plan.add_message(peer, boxes.sent, boxes.received, sizeof(double));
  }
  return plan;
}

}  // namespace distbench
