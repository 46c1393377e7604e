#pragma once

#include "device/view.hpp"

namespace distbench {

template <class Bits>
DISTBENCH_FUNCTION Bits sign_bit_if(bool is_set) {
  return static_cast<Bits>(is_set) << (8 * sizeof(Bits) - 1);
}

/// A small box of values to copy. Strides are in values.
struct CopyTile {
  const void* from;
  void* to;
  Index from_stride_y;
  Index from_stride_z;
  Index to_stride_y;
  Index to_stride_z;
  unsigned width;
  unsigned rows;
  unsigned planes;
  unsigned short value_bytes;
  /// Rows are read backwards from `from`.
  bool mirrors;
  bool negates;
};

/// Copies a tile with each team. Values move as bits, so that a NaN arrives as it left.
struct CopyTiles {
  static constexpr bool is_overhead = true;

  const CopyTile* tiles;
  double mean_value_bytes;

  /// A "cell" here is one value that is copied.
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {2 * mean_value_bytes, 0}; }

  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    const CopyTile tile = tiles[team];
    if (tile.value_bytes == 8) {
      copy_tile<Bits64>(tile, member);
    } else {
      copy_tile<Bits32>(tile, member);
    }
  }

  template <class Bits>
  static DISTBENCH_FUNCTION void copy_tile(const CopyTile& tile, int member) {
    const View<const Bits> from{static_cast<const Bits*>(tile.from), tile.from_stride_y,
                                tile.from_stride_z};
    const View<Bits> to{static_cast<Bits*>(tile.to), tile.to_stride_y, tile.to_stride_z};
    if constexpr (device::team_size == 1) {
      for (Index k = 0; k < tile.planes; ++k) copy_plane(tile, from, to, k);
    } else {
      const unsigned count = tile.width * tile.rows * tile.planes;
      for (unsigned value = member; value < count; value += device::team_size) {
        const unsigned row = value / tile.width;
        const auto i = static_cast<int>(value % tile.width);
        to(i, row % tile.rows, row / tile.rows) =
            from(tile.mirrors ? -i : i, row % tile.rows, row / tile.rows) ^
            sign_bit_if<Bits>(tile.negates);
      }
    }
  }

  template <class Bits>
  static DISTBENCH_FUNCTION void copy_plane(const CopyTile& tile, const View<const Bits>& from,
                                            const View<Bits>& to, Index k) {
    if (tile.mirrors) {
      const Bits sign = sign_bit_if<Bits>(tile.negates);
      for (Index j = 0; j < tile.rows; ++j) {
        for (Index i = 0; i < tile.width; ++i) to(i, j, k) = from(-i, j, k) ^ sign;
      }
    } else if (tile.width == 1) {
      // Setting up a vector loop for each value would cost more than the copy.
      for (Index j = 0; j < tile.rows; ++j) to(0, j, k) = from(0, j, k);
    } else {
      for (Index j = 0; j < tile.rows; ++j) {
        for (Index i = 0; i < tile.width; ++i) to(i, j, k) = from(i, j, k);
      }
    }
  }
};

struct PackHalos : CopyTiles {
  static constexpr const char* label = "halo_pack";
};

struct UnpackHalos : CopyTiles {
  static constexpr const char* label = "halo_unpack";
};

struct TransposeTiles : CopyTiles {
  static constexpr const char* label = "transpose_copy";
};

}  // namespace distbench
