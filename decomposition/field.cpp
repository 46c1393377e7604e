#include "decomposition/field.hpp"

#include "device/runtime.hpp"

namespace distbench {
namespace {

/// Each row starts a cache line, unless rows are so short that the padding could add over a tenth.
Index row_alignment(Index row_values, int value_bytes) {
  Index alignment = (device::is_gpu() ? 128 : 64) / value_bytes;
  while (alignment > 1 && 10 * alignment > row_values) alignment /= 2;
  return alignment;
}

Index round_up(Index count, Index multiple) { return (count + multiple - 1) / multiple * multiple; }

}  // namespace

FieldLayout::FieldLayout(const Partition& partition, int rank, const FieldShape& shape,
                         int bytes_per_value)
    : value_bytes(bytes_per_value),
      spans(shape.spans),
      on_faces(shape.on_faces),
      is_vector(shape.is_vector),
      halo(shape.halo),
      extent(partition.extent(rank)),
      global_origin(partition.origin(rank)),
      global_size(partition.global_size()) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!spans[axis]) {
      halo[axis] = global_origin[axis] = 0;
      extent[axis] = global_size[axis] = 1;
      on_faces[axis] = false;
    } else if (shape.on_faces[axis] && !partition.periodic()[axis]) {
      if (global_origin[axis] + extent[axis] == global_size[axis]) ++extent[axis];
      ++global_size[axis];
    }
  }
  const Box all = with_halo();
  const Index alignment = row_alignment(all.extent(0), value_bytes);
  stride_y = round_up(all.extent(0), alignment);
  stride_z = stride_y * all.extent(1);
  const Index before_origin = -offset_of(all.begin);
  leading_values = round_up(before_origin, alignment);
  total_bytes = (leading_values - before_origin + stride_z * all.extent(2)) * value_bytes;
}

Box FieldLayout::with_halo() const {
  Box box = owned();
  for (int axis = 0; axis < 3; ++axis) {
    box.begin[axis] -= halo[axis];
    box.end[axis] += halo[axis];
  }
  return box;
}

std::vector<FieldLayout> layouts_of(const std::vector<AnyField>& fields) {
  std::vector<FieldLayout> layouts;
  layouts.reserve(fields.size());
  for (const AnyField& field : fields) layouts.push_back(field.layout);
  return layouts;
}

}  // namespace distbench
