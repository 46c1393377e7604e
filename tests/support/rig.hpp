#pragma once

#include <vector>

#include "decomposition/domain.hpp"
#include "sweep/plan/planned_point.hpp"

namespace distbench::test {

/// Every way of writing `ranks` as x * y * z.
inline std::vector<Triple> all_shapes(Index ranks) {
  std::vector<Triple> shapes;
  for (Index x = 1; x <= ranks; ++x) {
    for (Index y = 1; x * y <= ranks; ++y) {
      if (ranks % (x * y) == 0) shapes.push_back({x, y, ranks / (x * y)});
    }
  }
  return shapes;
}

template <class Visit>
void for_each_in(const Box& box, Visit visit) {
  for (Index k = box.begin.z; k < box.end.z; ++k) {
    for (Index j = box.begin.y; j < box.end.y; ++j) {
      for (Index i = box.begin.x; i < box.end.x; ++i) visit(Cell{i, j, k});
    }
  }
}

/// A domain, with the transport that it needs.
struct Rig {
  Rig(const Communicator& ranks, const Partition& partition, const DomainOptions& options = {},
      const TransportKind& kind = built_in_transports().front(),
      std::int64_t chunk_bytes = default_chunk_bytes)
      : transport(kind.create(ranks, chunk_bytes)), domain(ranks, partition, *transport, options) {}

  std::unique_ptr<Transport> transport;
  Domain domain;
};

/// Collective. Every way that this machine can move messages between these ranks.
std::vector<TransportKind> usable_transports(const Communicator& ranks);

/// Collective. Takes the point through all of its stages.
Point measure_on_all_ranks(const PlannedPoint& planned);

/// A copy on the host of a field and its halos.
template <class Real>
class HostField {
 public:
  HostField(const Domain& domain, const AnyField& field)
      : domain_(domain),
        layout_(field.layout),
        memory_(field.view_as<Real>().origin - layout_.leading_values),
        values_(device::download(domain.stream(), memory_, layout_.total_bytes / sizeof(Real))) {}

  Real& operator[](const Cell& cell) {
    return values_.at(layout_.leading_values + layout_.offset_of(cell));
  }

  void upload() const {
    device::copy(domain_.stream(), memory_, values_.data(), layout_.total_bytes);
    domain_.stream().synchronize();
  }

 private:
  const Domain& domain_;
  FieldLayout layout_;
  Real* memory_;
  std::vector<Real> values_;
};

/// Sets each owned cell to its global linear index, plus `offset`.
template <class Real>
void fill_with_indices(const Domain& domain, const Field<Real>& field, Index offset = 0) {
  const Cell origin = to_cell(field.layout.global_origin);
  const Triple& size = field.layout.global_size;
  HostField<Real> host(domain, field);
  for_each_in(field.layout.owned(), [&](const Cell& cell) {
    host[cell] = static_cast<Real>(offset + origin.x + cell.x +
                                   size[0] * (origin.y + cell.y + size[1] * (origin.z + cell.z)));
  });
  host.upload();
}

}  // namespace distbench::test
