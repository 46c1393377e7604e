#pragma once

// A flux kernel has a type Real, and
//   flux<axis>(i, j, k)         what crosses the cell's lower face along that axis
//   apply(i, j, k, outflow)     what the cell does with the sum over its six faces
//   prefetch_for<axis>(i, j, k) a third of the data that no earlier cell will have touched.
// It may set `needs_few_registers`, if a GPU's thread can run it in 40.

#include "device/view.hpp"

namespace distbench::device {

/// Every pattern sums in this one order, so that all give the same bits.
template <class Real>
DISTBENCH_FUNCTION Real net_outflow(Real west, Real east, Real south, Real north, Real below,
                                    Real above) {
  return ((east - west) + (north - south)) + (above - below);
}

inline constexpr int net_outflow_operations = 5;

/// How many tiles of `size` cover the box.
DISTBENCH_FUNCTION Index count_tiles(const Box& box, const Cell& size) {
  return (box.extent(0) + size.x - 1) / size.x * ((box.extent(1) + size.y - 1) / size.y) *
         ((box.extent(2) + size.z - 1) / size.z);
}

/// They are numbered with x fastest, and in 32 bits, which a GPU divides far more cheaply.
DISTBENCH_FUNCTION Box tile_of(const Box& box, const Cell& size, Index number) {
  const auto along_x = static_cast<Bits32>((box.extent(0) + size.x - 1) / size.x);
  const auto along_y = static_cast<Bits32>((box.extent(1) + size.y - 1) / size.y);
  const auto row = static_cast<Bits32>(number) / along_x;
  const Cell first{box.begin.x + static_cast<Bits32>(number) % along_x * size.x,
                   box.begin.y + row % along_y * size.y, box.begin.z + row / along_y * size.z};
  return {first,
          {smaller(first.x + size.x, box.end.x), smaller(first.y + size.y, box.end.y),
           smaller(first.z + size.z, box.end.z)}};
}

/// A flux kernel in the textbook's per-cell form, which computes each face twice.
template <class Kernel>
struct SixFaces : Kernel {
  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    const Kernel& cell = *this;
    cell.apply(i, j, k,
               net_outflow(cell.template flux<0>(i, j, k), cell.template flux<0>(i + 1, j, k),
                           cell.template flux<1>(i, j, k), cell.template flux<1>(i, j + 1, k),
                           cell.template flux<2>(i, j, k), cell.template flux<2>(i, j, k + 1)));
  }
};

}  // namespace distbench::device
