#include "decomposition/box_copies.hpp"

#include <algorithm>

#include "decomposition/copy_kernels.hpp"
#include "device/launch.hpp"

namespace distbench {
namespace {

// Enough for each member of a GPU's team to move a few values.
constexpr Index tile_values = 1024;

std::byte* address_in(const CopyEnd& end, const Cell& cell, int value_bytes) {
  return end.first + (cell.x + cell.y * end.stride_y + cell.z * end.stride_z) * value_bytes;
}

void add_tiles(std::vector<CopyTile>& tiles, const BoxCopy& copy) {
  const Cell extent{copy.box.extent(0), copy.box.extent(1), copy.box.extent(2)};
  const bool mirrors = copy.reflection.mirrors;
  const Index width = std::min(extent.x, tile_values);
  const Index rows = std::min(extent.y, tile_values / width);
  const Index planes = std::min(extent.z, tile_values / (width * rows));
  for (Index k = 0; k < extent.z; k += planes) {
    for (Index j = 0; j < extent.y; j += rows) {
      for (Index i = 0; i < extent.x; i += width) {
        const Cell source = mirrors ? Cell{extent.x - 1 - i, extent.y - 1 - j, k} : Cell{i, j, k};
        tiles.push_back({.from = address_in(copy.from, source, copy.value_bytes),
                         .to = address_in(copy.to, {i, j, k}, copy.value_bytes),
                         .from_stride_y = mirrors ? -copy.from.stride_y : copy.from.stride_y,
                         .from_stride_z = copy.from.stride_z,
                         .to_stride_y = copy.to.stride_y,
                         .to_stride_z = copy.to.stride_z,
                         .width = static_cast<unsigned>(std::min(width, extent.x - i)),
                         .rows = static_cast<unsigned>(std::min(rows, extent.y - j)),
                         .planes = static_cast<unsigned>(std::min(planes, extent.z - k)),
                         .value_bytes = static_cast<unsigned short>(copy.value_bytes),
                         .mirrors = mirrors,
                         .negates = copy.reflection.negates});
      }
    }
  }
}

}  // namespace

CopyEnd CopyEnd::in_field(const AnyField& field, const Box& box) {
  const FieldLayout& layout = field.layout;
  return {field.origin + layout.offset_of(box.begin) * layout.value_bytes, layout.stride_y,
          layout.stride_z};
}

CopyEnd CopyEnd::packed_at(std::byte* first, const Box& box) {
  return {first, box.extent(0), box.extent(0) * box.extent(1)};
}

BoxCopies::BoxCopies(const device::Stream& stream, Role role, const std::vector<BoxCopy>& copies)
    : role_(role) {
  std::vector<CopyTile> tiles;
  for (const BoxCopy& copy : copies) {
    add_tiles(tiles, copy);
    values_ += copy.box.cells();
    bytes_ += copy.box.cells() * copy.value_bytes;
  }
  // In the field's own order, the two x faces of a plane share their cache lines.
  std::sort(tiles.begin(), tiles.end(), [role](const CopyTile& left, const CopyTile& right) {
    return role == Role::pack ? std::less()(left.from, right.from) : std::less()(left.to, right.to);
  });
  count_ = static_cast<Index>(tiles.size());
  tiles_ = device::upload(stream, "tiles to copy", tiles);
}

void BoxCopies::launch(const device::Stream& stream) const {
  if (count_ == 0) return;
  const CopyTiles copy{tiles_.data<CopyTile>(),
                       static_cast<double>(bytes_) / static_cast<double>(values_)};
  if (role_ == Role::pack) {
    device::for_each_team(stream, count_, values_, PackHalos{copy});
  } else if (role_ == Role::unpack) {
    device::for_each_team(stream, count_, values_, UnpackHalos{copy});
  } else {
    device::for_each_team(stream, count_, values_, TransposeTiles{copy});
  }
}

}  // namespace distbench
