#pragma once

// A stencil whose cells share terms that lie on their corners in a plane, as vorticity does. Such a
// kernel has a type Real, a count `shared`, and
//   corner(i, j, k, terms)        which sets those of the cell's lower corner in x and y
//   face<axis>(i, j, k, corners)  the work of its lower face in x or y, where corners(n, 1, 0) is
//                                 term n of the next corner along x
//   is_idle(i, j, k)              whether a GPU's thread may skip the cell
//   prefetch_for<part>(i, j, k)   a third of the data that no earlier cell has touched.
// It is launched as a SharingCorners. A CPU works out each corner once, a row at a time. A GPU's
// thread works out those terms that its own cell uses.

#include "device/patterns/carry.hpp"
#include "device/view.hpp"

namespace distbench::device {

template <class Real>
struct Corners {
  /// The terms of the two corners with the cell's lower x, each followed by the next along x.
  const Real* rows[2];
  Index stride;

  DISTBENCH_FUNCTION Real operator()(int term, int along_x, int along_y) const {
    return rows[along_y][term * stride + along_x];
  }
};

template <class Kernel>
struct SharingCorners : Kernel {
  using Real = typename Kernel::Real;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    if (this->is_idle(i, j, k)) return;
    Real terms[2][2 * Kernel::shared];
    DISTBENCH_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      this->corner(i + corner % 2, j + corner / 2, k, {terms[corner / 2] + corner % 2, 2});
    }
    const Corners<Real> corners{{terms[0], terms[1]}, 2};
    this->template face<0>(i, j, k, corners);
    this->template face<1>(i, j, k, corners);
  }
};

}  // namespace distbench::device
