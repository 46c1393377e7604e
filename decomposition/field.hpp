#pragma once

#include <cstddef>
#include <string>

#include "decomposition/partition.hpp"

namespace distbench {

/// How a field lies on the grid.
struct FieldShape {
  Triple halo{};
  /// Along an axis that it does not span, a field has one layer and no halo.
  Axes spans = all_axes;
  /// Values lie on the lower face of each cell. Between walls there is one more face than cells,
  /// and the last rank owns it. So it is at a fold.
  Axes on_faces{};
  /// A vector's component along x or y, which changes its sign across a fold.
  bool is_vector = false;
};

/// One rank's part of a field, and how it lies in memory.
struct FieldLayout {
  FieldLayout() = default;
  FieldLayout(const Partition& partition, int rank, const FieldShape& shape, int bytes_per_value);

  [[nodiscard]] Box owned() const { return {{}, to_cell(extent)}; }
  [[nodiscard]] Box with_halo() const;
  [[nodiscard]] FieldLattice lattice() const { return {global_size, on_faces, is_vector}; }
  /// In values, from cell (0, 0, 0).
  [[nodiscard]] Index offset_of(const Cell& cell) const {
    return cell.x + cell.y * stride_y + cell.z * stride_z;
  }

  int value_bytes = 0;
  Axes spans{};
  Axes on_faces{};
  bool is_vector = false;
  Triple halo{};
  Triple extent{};
  Triple global_origin{};
  Triple global_size{};

  Index stride_y = 0;
  Index stride_z = 0;
  /// The values that come before cell (0, 0, 0).
  Index leading_values = 0;
  Index total_bytes = 0;
};

/// A field of any precision. The Domain owns its memory.
struct AnyField {
  std::string name;
  FieldLayout layout;
  /// Cell (0, 0, 0), on the device.
  std::byte* origin = nullptr;

  /// The same memory, for an exchange that needs less of the halo.
  [[nodiscard]] AnyField with_halo_of(const Triple& halo) const {
    AnyField narrower = *this;
    narrower.layout.halo = halo;
    return narrower;
  }

  template <class T>
  [[nodiscard]] View<T> view_as() const {
    return {reinterpret_cast<T*>(origin), layout.stride_y, layout.stride_z};
  }
};

std::vector<FieldLayout> layouts_of(const std::vector<AnyField>& fields);

template <class Real>
struct Field : AnyField {
  [[nodiscard]] View<const Real> read() const { return view_as<const Real>(); }
  [[nodiscard]] View<Real> write() const { return view_as<Real>(); }
};

}  // namespace distbench
