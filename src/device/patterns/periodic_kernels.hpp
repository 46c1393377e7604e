#pragma once

// A stencil one cell wide needs no halo along an axis where its rank is its own neighbour: it can
// read the far side of the field instead. That saves the launch that would copy those cells.
//
// Such a kernel has operator()(i, j, k, Neighbours), and is launched as a Periodic. It may set
// `is_repeatable` if it reads nothing that it writes, and its fields have a halo in x all the same.

#include "device/view.hpp"

namespace distbench {

/// The steps from a cell to the one before it, and to the one after it, along each axis.
struct Neighbours {
  Cell back{-1, -1, -1};
  Cell forth{1, 1, 1};
};

namespace device {

template <class Kernel>
struct Periodic : Kernel {
  /// The rank's extent along each axis that wraps, and zero along the others.
  Cell period;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    wrapping<true, true, true>(i, j, k);
  }

  /// For a cell that is at no end of the axes left out. A loop along one then has even strides.
  template <bool X, bool Y, bool Z>
  DISTBENCH_FUNCTION void wrapping(Index i, Index j, Index k) const {
    Neighbours steps;
    if constexpr (X) wrap(i, period.x, steps.back.x, steps.forth.x);
    if constexpr (Y) wrap(j, period.y, steps.back.y, steps.forth.y);
    if constexpr (Z) wrap(k, period.z, steps.back.z, steps.forth.z);
    Kernel::operator()(i, j, k, steps);
  }

  /// Whether `count` cells from `first` include an end of an axis that wraps.
  [[nodiscard]] DISTBENCH_FUNCTION bool wraps_among(int axis, Index first, Index count) const {
    return period[axis] > 0 && (first == 0 || first + count >= period[axis]);
  }

  static DISTBENCH_FUNCTION void wrap(Index cell, Index cells, Index& back, Index& forth) {
    back += cell == 0 ? cells : 0;
    forth -= cell + 1 == cells ? cells : 0;
  }
};

template <class Kernel>
inline constexpr bool is_periodic = false;
template <class Kernel>
inline constexpr bool is_periodic<Periodic<Kernel>> = true;

/// Kernel::wrapping(), or for a kernel that never wraps, the kernel itself.
template <bool X, bool Y, bool Z, class Kernel>
DISTBENCH_FUNCTION void call_wrapping(const Kernel& kernel, Index i, Index j, Index k) {
  if constexpr (is_periodic<Kernel>) {
    kernel.template wrapping<X, Y, Z>(i, j, k);
  } else {
    kernel(i, j, k);
  }
}

}  // namespace device
}  // namespace distbench
