#pragma once

// A flux kernel has a type Real, and
//   flux<axis>(i, j, k)         what crosses the cell's lower face along that axis
//   apply(i, j, k, outflow)     what the cell does with the sum over its six faces
//   prefetch_for<axis>(i, j, k) if it has one: a share of the data that no earlier cell has
//   touched.
// It may set `dimensions` to 2, and then has four faces, and is never asked about axis 2. It may
// set `needs_few_registers`, if a GPU's thread can run it in 40.
//
// A core cannot look far enough ahead to overlap long chains of dependent operations. So a kernel
// may set `carried`, and let flux() take a last argument: a CPU then calls it in two loops, with a
// FirstPass, in which it only stores that many values, and with a SecondPass, in which it finishes.
// One that is bound by its arithmetic, but gains nothing from that, sets `is_heavy`.

#include "device/patterns/carry.hpp"
#include "device/view.hpp"

namespace distbench::device {

struct OnlyPass {};
template <class Real>
struct FirstPass {
  Carry<Real> carry;
};
template <class Real>
struct SecondPass {
  Carry<Real> carry;
};

template <class Kernel>
inline constexpr bool has_z_faces = true;
template <class Kernel>
requires(Kernel::dimensions == 2) inline constexpr bool has_z_faces<Kernel> = false;

template <class Kernel>
DISTBENCH_FUNCTION typename Kernel::Real z_flux([[maybe_unused]] const Kernel& kernel,
                                                [[maybe_unused]] Index i, [[maybe_unused]] Index j,
                                                [[maybe_unused]] Index k) {
  if constexpr (has_z_faces<Kernel>) {
    return kernel.template flux<2>(i, j, k);
  } else {
    return 0;
  }
}

/// Every pattern sums in this one order, so that all give the same bits.
template <class Kernel = void, class Real>
DISTBENCH_FUNCTION Real net_outflow(Real west, Real east, Real south, Real north, Real below,
                                    Real above) {
  const Real sideways = (east - west) + (north - south);
  return has_z_faces<Kernel> ? sideways + (above - below) : sideways;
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
    cell.apply(
        i, j, k,
        net_outflow<Kernel>(cell.template flux<0>(i, j, k), cell.template flux<0>(i + 1, j, k),
                            cell.template flux<1>(i, j, k), cell.template flux<1>(i, j + 1, k),
                            z_flux(cell, i, j, k), z_flux(cell, i, j, k + 1)));
  }
};

}  // namespace distbench::device
