#pragma once

// How a CPU's threads divide a launch.

#include "device/patterns/corner_kernels.hpp"
#include "device/patterns/periodic_kernels.hpp"

namespace distbench::device::cpu {

/// How many planes of a kernel are computed together, a few cache lines from each in turn. Two
/// planes of a stencil share their neighbours in z, which halves what the outer caches must supply.
template <class Kernel>
inline constexpr int planes_together = 1;
template <class Kernel>
requires(Kernel::pairs_planes) inline constexpr int planes_together<Kernel> = 2;

/// A box cut into tiles of whole rows. An item is a slab of one tile, and a tile's slabs are
/// consecutive items, so a thread finds the planes that a stencil reuses still in its cache.
struct Tiling {
  Tiling(const Box& cells, int planes_in_a_slab)
      : box(cells),
        planes(planes_in_a_slab),
        slabs(1 + (box.extent(2) - 1) / planes),
        tiles(1 + (box.extent(1) - 1) / larger<Index>(8, tile_cells / (planes * box.extent(0)))),
        tile_rows(1 + (box.extent(1) - 1) / tiles) {}

  [[nodiscard]] Index items() const { return tiles * slabs; }

  [[nodiscard]] Box slab(Index item) const {
    const Index k = box.begin.z + item % slabs * planes;
    const Index j = box.begin.y + item / slabs * tile_rows;
    return {{box.begin.x, j, k},
            {box.end.x, smaller(j + tile_rows, box.end.y), smaller(k + planes, box.end.z)}};
  }

  /// The row to prefetch while row j of a slab is computed.
  [[nodiscard]] Cell row_ahead(const Box& slab, Index j) const {
    // About as many cells as are computed while memory answers. Paired planes go faster.
    const Index cells_ahead = slab.extent(2) == 1 ? 640 : 960;
    const Index row =
        j + smaller(1 + (cells_ahead - 1) / larger<Index>(slab.extent(0), 64), slab.extent(1));
    if (row < slab.end.y) return {0, row, slab.begin.z};
    return {0, row - slab.extent(1), smaller(slab.end.z, box.end.z - slab.extent(2))};
  }

  /// Four such slabs of doubles fill a 1 MiB cache.
  static constexpr Index tile_cells = 32768;

  Box box;
  Index planes;
  Index slabs;
  Index tiles;
  Index tile_rows;
};

/// `Wraps` is for rows at an end of y or z. The rest need fewer registers for their addresses.
template <int Planes, bool Wraps, class Kernel>
DISTBENCH_FUNCTION void vector_loop(const Kernel& kernel, Index begin, Index end, Index j,
                                    Index k) {
  DISTBENCH_UNROLL
  for (int plane = 0; plane < Planes; ++plane) {
#pragma omp simd
    for (Index i = begin; i < end; ++i) call_wrapping<false, Wraps, Wraps>(kernel, i, j, k + plane);
  }
}

/// A kernel may have prefetch(i, j, k), which names the data that no earlier cell will have read.
/// The hardware's own prefetcher loses track among a stencil's many streams. This must be inlined
/// early, or GCC finds that it has no effect, and drops its calls.
template <int Planes, class Kernel>
DISTBENCH_FUNCTION void prefetch_planes(const Kernel& kernel, Index i, const Cell& ahead) {
  DISTBENCH_UNROLL
  for (int plane = 0; plane < Planes; ++plane) kernel.prefetch(i, ahead.y, ahead.z + plane);
}

template <int Planes, bool Wraps, class Kernel>
DISTBENCH_FUNCTION void vector_rows(const Kernel& kernel, Index begin, Index end, Index j, Index k,
                                    const Cell& ahead) {
  if constexpr (requires { kernel.prefetch(0, 0, 0); }) {
    for (; begin + prefetch_cells <= end; begin += prefetch_cells) {
      prefetch_planes<Planes>(kernel, begin, ahead);
      vector_loop<Planes, Wraps>(kernel, begin, begin + prefetch_cells, j, k);
    }
    if (begin == end) return;
    prefetch_planes<Planes>(kernel, begin, ahead);
  }
  vector_loop<Planes, Wraps>(kernel, begin, end, j, k);
}

/// The cells at the ends of a row that wraps are computed one by one.
template <int Planes, class Kernel>
DISTBENCH_FUNCTION void whole_rows(const Kernel& kernel, Index begin, Index end, Index j, Index k,
                                   const Cell& ahead) {
  if constexpr (is_periodic<Kernel>) {
    const bool has_first = begin == 0 && kernel.period.x > 0;
    const bool has_last = end == kernel.period.x && end > 1;
    // Whole, aligned vectors are cheaper, though they give those two cells the halo's values.
    constexpr bool repeats = requires { requires Kernel::is_repeatable; };
    const Index first = has_first && !repeats ? 1 : begin;
    const Index last = has_last && !repeats ? end - 1 : end;
    if (kernel.wraps_among(1, j, 1) || kernel.wraps_among(2, k, Planes)) {
      vector_rows<Planes, true>(kernel, first, last, j, k, ahead);
    } else {
      vector_rows<Planes, false>(kernel, first, last, j, k, ahead);
    }
    for (int plane = 0; plane < Planes; ++plane) {
      if (has_first) kernel(0, j, k + plane);
      if (has_last) kernel(end - 1, j, k + plane);
    }
  } else if constexpr (requires { kernel.along_row(begin, end, j, k); }) {
    kernel.along_row(begin, end, j, k);
  } else {
    vector_rows<Planes, false>(kernel, begin, end, j, k, ahead);
  }
}

template <class Kernel>
struct PerCell {
  Kernel kernel;
  Tiling tiling;

  void operator()(Index item) const {
    const Box slab = tiling.slab(item);
    if (slab.extent(2) == 1) return sweep<1>(slab);
    sweep<planes_together<Kernel>>(slab);
  }

  template <int Planes>
  DISTBENCH_FLATTEN void sweep(const Box& slab) const {
    // A copy, so that the compiler need not fear that the kernel's stores change it.
    const Kernel local = kernel;
    for (Index j = slab.begin.y; j < slab.end.y; ++j) {
      whole_rows<Planes>(local, slab.begin.x, slab.end.x, j, slab.begin.z,
                         tiling.row_ahead(slab, j));
    }
  }
};

/// Keeps two rows of corners. They, and the faces along each axis, have a loop of their own.
template <class Kernel>
struct PerCell<SharingCorners<Kernel>> {
  using Real = typename Kernel::Real;
  static constexpr Index piece = 384;
  static constexpr Index stride = piece + 16;
  static constexpr int corner_part = 2;

  /// The corners' terms start at column `first`.
  template <int Part>
  struct Loop {
    const Kernel& kernel;
    Index first;
    Real* lower;
    Real* upper;

    DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
      kernel.template prefetch_for<Part>(i, j, k);
    }
    DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
      if constexpr (Part == corner_part) {
        kernel.corner(i, j, k, {upper + (i - first), stride});
      } else {
        kernel.template face<Part>(i, j, k, {{lower + (i - first), upper + (i - first)}, stride});
      }
    }
  };

  SharingCorners<Kernel> kernel;
  Tiling tiling;

  /// Only in a parameter does GCC heed a kernel's restricted pointers, and hoist what they read.
  template <int Part>
  [[gnu::noinline]] DISTBENCH_FLATTEN static void along_row(const Kernel local, Cell first,
                                                            Index count, Cell ahead, Real* lower,
                                                            Real* upper) {
    vector_rows<1, false>(Loop<Part>{local, first.x, lower, upper}, first.x, first.x + count,
                          first.y, first.z, ahead);
  }

  void operator()(Index item) const {
    const Box slab = tiling.slab(item);
    alignas(64) Real terms[2][Kernel::shared * stride];
    for (Cell row = slab.begin; row.x < slab.end.x; row.x += piece) {
      const Index width = smaller(piece, slab.end.x - row.x);
      row.y = slab.begin.y;
      along_row<corner_part>(kernel, row, width + 1, {0, row.y - 1, row.z}, nullptr, terms[0]);
      for (int lower = 0; row.y < slab.end.y; ++row.y, lower = 1 - lower) {
        const Cell ahead = tiling.row_ahead(slab, row.y);
        along_row<corner_part>(kernel, {row.x, row.y + 1, row.z}, width + 1, ahead, nullptr,
                               terms[1 - lower]);
        along_row<0>(kernel, row, width, ahead, terms[lower], terms[1 - lower]);
        along_row<1>(kernel, row, width, ahead, terms[lower], terms[1 - lower]);
      }
    }
  }
};

}  // namespace distbench::device::cpu
