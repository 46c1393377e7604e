#include "decomposition/field_checks.hpp"

#include <algorithm>

#include "decomposition/check_kernels.hpp"
#include "device/launch.hpp"

namespace distbench {
namespace {

GlobalNumbering numbering_of(const AnyField& field, std::size_t position) {
  return {to_cell(field.layout.global_origin), to_cell(field.layout.global_size),
          scramble(position + 1)};
}

HaloCodes codes_of(const AnyField& field, std::size_t position, const GridTopology& topology) {
  const FieldLayout& layout = field.layout;
  return {numbering_of(field, position),
          topology.folds && layout.spans[1],
          {layout.on_faces[0] ? 1 : 0, layout.on_faces[1] ? 1 : 0},
          layout.is_vector};
}

/// Launches Kernel<Bits> for the field's width, with the field's view as its first member.
template <template <class> class Kernel, class... Members>
void for_each_value(const device::Stream& stream, const AnyField& field, const Box& box,
                    const Members&... members) {
  if (field.layout.value_bytes == 8) {
    device::for_each_cell(stream, box, Kernel<Bits64>{field.view_as<Bits64>(), members...});
  } else {
    device::for_each_cell(stream, box, Kernel<Bits32>{field.view_as<Bits32>(), members...});
  }
}

template <template <class> class Kernel, class... Members>
Bits64 sum_over_values(const device::Stream& stream, const AnyField& field, const Box& box,
                       const Members&... members) {
  if (field.layout.value_bytes == 8) {
    return device::reduce_cells(stream, box,
                                Kernel<Bits64>{{}, field.view_as<const Bits64>(), members...});
  }
  return device::reduce_cells(stream, box,
                              Kernel<Bits32>{{}, field.view_as<const Bits32>(), members...});
}

/// The field with its halos, short of any wall.
Box within_walls(const FieldLayout& layout, const GridTopology& topology) {
  Box box = layout.with_halo();
  for (int axis = 0; axis < 3; ++axis) {
    if (topology.periodic[axis]) continue;
    box.begin[axis] = std::max(box.begin[axis], -layout.global_origin[axis]);
    if (axis == 1 && topology.folds) continue;
    box.end[axis] = std::min(box.end[axis], layout.global_size[axis] - layout.global_origin[axis]);
  }
  return box;
}

/// Ranks along an axis that the field does not span all hold it. The first speaks for them.
Box counted_once(const Domain& domain, const FieldLayout& layout) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!layout.spans[axis] && domain.origin()[axis] != 0) return {};
  }
  return layout.owned();
}

}  // namespace

void fill_with_nan(const device::Stream& stream, const AnyField& field, const Box& box) {
  for_each_value<Fill>(stream, field, box, true);
}

void fill_with_zero(const device::Stream& stream, const AnyField& field, const Box& box) {
  for_each_value<Fill>(stream, field, box, false);
}

void fill_with_nan(const device::Stream& stream, const device::Buffer& buffer) {
  const Box words{{}, {buffer.bytes() / static_cast<Index>(sizeof(Bits32)), 1, 1}};
  device::for_each_cell(stream, words, Fill<Bits32>{{buffer.data<Bits32>()}, true});
}

std::uint64_t count_misplaced_cells(const Domain& domain, HaloExchange& exchange) {
  const std::vector<AnyField>& fields = exchange.fields();
  const GridTopology& topology = domain.partition().topology();
  for (std::size_t position = 0; position < fields.size(); ++position) {
    const AnyField& field = fields[position];
    for_each_value<WriteCodes>(domain.stream(), field, field.layout.with_halo(),
                               codes_of(field, position, topology), to_cell(field.layout.extent));
  }
  exchange.run();
  const int reach = exchange.reach() == Reach::faces ? 1 : 3;
  std::uint64_t misplaced = 0;
  for (std::size_t position = 0; position < fields.size(); ++position) {
    const AnyField& field = fields[position];
    misplaced += sum_over_values<CountWrongCodes>(
        domain.stream(), field, within_walls(field.layout, topology),
        codes_of(field, position, topology), to_cell(field.layout.extent), reach);
    fill_with_nan(domain.stream(), field, field.layout.with_halo());
  }
  return domain.ranks().sum(misplaced);
}

std::uint64_t checksum(const Domain& domain, const std::vector<AnyField>& fields) {
  std::uint64_t total = 0;
  for (std::size_t position = 0; position < fields.size(); ++position) {
    const AnyField& field = fields[position];
    total += sum_over_values<SumHashes>(domain.stream(), field, counted_once(domain, field.layout),
                                        numbering_of(field, position));
  }
  return domain.ranks().sum(total);
}

std::uint64_t count_not_finite(const Domain& domain, const std::vector<AnyField>& fields) {
  std::uint64_t count = 0;
  for (const AnyField& field : fields) {
    count += sum_over_values<CountNotFinite>(domain.stream(), field, field.layout.owned());
  }
  return domain.ranks().sum(count);
}

}  // namespace distbench
