#pragma once

#include "device/portable.hpp"

namespace distbench {

struct Cell {
  Index x = 0;
  Index y = 0;
  Index z = 0;

  DISTBENCH_FUNCTION Index& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  DISTBENCH_FUNCTION Index operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

/// The cells from `begin` up to `end`, in a rank's own indices: its first cell is (0, 0, 0), and
/// its halos lie below zero and past its extent.
struct Box {
  Cell begin;
  Cell end;

  [[nodiscard]] DISTBENCH_FUNCTION Index extent(int axis) const { return end[axis] - begin[axis]; }
  [[nodiscard]] DISTBENCH_FUNCTION bool empty() const {
    return extent(0) <= 0 || extent(1) <= 0 || extent(2) <= 0;
  }
  [[nodiscard]] DISTBENCH_FUNCTION Index cells() const {
    return empty() ? 0 : extent(0) * extent(1) * extent(2);
  }
};

/// Values that are contiguous in x.
template <class T>
struct View {
  T* origin = nullptr;
  Index stride_y = 0;
  Index stride_z = 0;

  DISTBENCH_FUNCTION T& operator()(Index i, Index j, Index k) const {
    return origin[i + j * stride_y + k * stride_z];
  }
  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    prefetch_from(origin + (i + j * stride_y + k * stride_z));
  }
};

/// Values that nothing writes during the launch, which lets a GPU keep them in registers.
template <class T>
struct View<const T> {
  const T* origin = nullptr;
  Index stride_y = 0;
  Index stride_z = 0;

  DISTBENCH_FUNCTION T operator()(Index i, Index j, Index k) const {
    return load_read_only(origin + (i + j * stride_y + k * stride_z));
  }
  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    prefetch_from(origin + (i + j * stride_y + k * stride_z));
  }
};

}  // namespace distbench
