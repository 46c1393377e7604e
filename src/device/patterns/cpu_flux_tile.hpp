#pragma once

// How a CPU's thread computes each face of a tile once.

#include "device/patterns/cpu_patterns.hpp"
#include "device/patterns/flux_kernels.hpp"

// GCC would leave a large flux out of line, even in a flattened function, and its loop scalar.
#if defined(__SANITIZE_ADDRESS__)
#define DISTBENCH_INLINE_LAMBDA
#else
#define DISTBENCH_INLINE_LAMBDA __attribute__((always_inline))
#endif

namespace distbench::device::cpu {

/// A box cut into tiles. Only the faces between tiles are computed twice.
struct FluxTiling {
  /// A stencil's planes of a tile fit a core's cache, and the tile's faces fit a thread's stack.
  static constexpr Cell maximum{512, 32, 64};

  /// A narrow box has room for twice the rows.
  explicit FluxTiling(const Box& cells) : box(cells) {
    if (2 * box.extent(0) <= maximum.x) size.y *= 2;
  }

  [[nodiscard]] Index count(int axis) const { return 1 + (box.extent(axis) - 1) / size[axis]; }
  [[nodiscard]] Index tiles() const { return count(0) * count(1) * count(2); }

  [[nodiscard]] Box tile(Index number) const {
    Box part;
    for (int axis = 2; axis >= 0; number /= count(axis--)) {
      part.begin[axis] = box.begin[axis] + number % count(axis) * size[axis];
      part.end[axis] = smaller(part.begin[axis] + size[axis], box.end[axis]);
    }
    return part;
  }

  Box box;
  Cell size = maximum;
};

/// Calls body(n) for n below `count` in vector loops, and prefetch(n) before each few cache lines
/// of them, so that memory works while the loop computes.
template <class Prefetch, class Body>
DISTBENCH_FUNCTION void along_row(Index count, const Prefetch& prefetch, const Body& body) {
  Index done = 0;
  for (; done + prefetch_cells <= count; done += prefetch_cells) {
    prefetch(done);
#pragma omp simd
    for (Index n = done; n < done + prefetch_cells; ++n) body(n);
  }
  // A row's last x face shares its cache lines with the cells before it.
  if (done + 1 < count) prefetch(done);
#pragma omp simd
  for (Index n = done; n < count; ++n) body(n);
}

template <int Axis, class Kernel>
DISTBENCH_FUNCTION void prefetch_faces([[maybe_unused]] const Kernel& kernel,
                                       [[maybe_unused]] const Cell& ahead,
                                       [[maybe_unused]] Index n) {
  if constexpr (Axis < 2 || has_z_faces<Kernel>) {
    if constexpr (requires { kernel.template prefetch_for<Axis>(n, n, n); }) {
      kernel.template prefetch_for<Axis>(ahead.x + n, ahead.y, ahead.z);
    }
  }
}

template <class Kernel>
inline constexpr bool has_two_passes = requires(Kernel kernel,
                                                FirstPass<typename Kernel::Real> pass) {
  requires(Kernel::carried > 0);
  kernel.template flux<0>(0, 0, 0, pass);
};

template <class Kernel>
inline constexpr bool goes_in_bands = has_two_passes<Kernel> || requires {
  requires Kernel::is_heavy;
};

template <int Axis, class Kernel, class Real>
DISTBENCH_FUNCTION void row_of_faces(const Kernel& kernel, Cell first, Index count, Cell ahead,
                                     Real* faces) {
  const auto prefetch = [&](Index n)
                            DISTBENCH_INLINE_LAMBDA { prefetch_faces<Axis>(kernel, ahead, n); };
  const auto flux = [&](Index n, auto... pass) DISTBENCH_INLINE_LAMBDA {
    return kernel.template flux<Axis>(first.x + n, first.y, first.z, pass...);
  };
  if constexpr (has_two_passes<Kernel>) {
    // The quickest that were measured. The carried values must stay in the first cache.
    constexpr Index piece = sizeof(Real) == 8 ? 64 : 256;
    alignas(64) Real carried[Kernel::carried * piece];
    for (Index start = 0; start < count; start += piece) {
      const Index width = smaller(piece, count - start);
      along_row(
          width, [&](Index n) DISTBENCH_INLINE_LAMBDA { prefetch(start + n); },
          [&](Index n) DISTBENCH_INLINE_LAMBDA {
            flux(start + n, FirstPass<Real>{{carried + n, piece}});
          });
      const auto finish = [&](Index n) DISTBENCH_INLINE_LAMBDA {
        faces[start + n] = flux(start + n, SecondPass<Real>{{carried + n, piece}});
      };
#pragma omp simd
      for (Index n = 0; n < width; ++n) finish(n);
    }
  } else {
    along_row(count, prefetch, [&](Index n) DISTBENCH_INLINE_LAMBDA { faces[n] = flux(n); });
  }
}

/// A heavy kernel is computed in bands of rows, which spares narrow tiles most of their
/// calls, with a loop for each axis and for the update. Any other goes row by row in fewer loops,
/// which suits one that waits for memory. No loop is inlined, so each has the registers to itself.
template <class Kernel>
struct PerFace {
  using Real = typename Kernel::Real;

  /// A band's faces stay in the first cache, and memory answers while one is computed.
  static constexpr Index band_cells = FluxTiling::maximum.x;

  struct Band {
    Cell first;
    Index width;
    Index rows;
    /// From one row of faces to the next.
    Index pitch;
    /// The first row of the band that comes next.
    Cell ahead;
  };

  struct Faces {
    /// Each row has one more of these than it has cells.
    alignas(64) Real x[2 * band_cells];
    alignas(64) Real south[FluxTiling::maximum.x];
    alignas(64) Real north[band_cells];
    alignas(64) Real above[band_cells];
    alignas(64) Real below[FluxTiling::maximum.y * FluxTiling::maximum.x];
  };

  Kernel kernel;
  FluxTiling tiling;

  template <int Axis>
  [[gnu::noinline]] DISTBENCH_FLATTEN void lower_faces(const Band& cells, Index shift,
                                                       Real* faces) const {
    const Kernel local = kernel;
    const Band band = cells;
    Cell first = band.first;
    first[Axis] += shift;
    Cell ahead = band.ahead;
    for (Index row = 0; row < band.rows; ++row, ++first.y, ++ahead.y) {
      Real* const own = faces + row * (Axis == 0 ? 2 : 1) * band.pitch;
      row_of_faces<Axis>(local, first, band.width + (Axis == 0 ? 1 : 0), ahead, own);
    }
  }

  /// Leaves the upper faces in y and z in place of the lower ones.
  [[gnu::noinline]] DISTBENCH_FLATTEN void apply(const Band& cells, Faces& faces,
                                                 Real* below) const {
    const Kernel local = kernel;
    const Band band = cells;
    for (Index row = 0; row < band.rows; ++row) {
      const Index start = row * band.pitch;
#pragma omp simd
      for (Index n = 0; n < band.width; ++n) {
        const Real north = faces.north[start + n];
        const Real above = has_z_faces<Kernel> ? faces.above[start + n] : Real();
        local.apply(
            band.first.x + n, band.first.y + row, band.first.z,
            net_outflow<Kernel>(faces.x[2 * start + n], faces.x[2 * start + n + 1], faces.south[n],
                                north, has_z_faces<Kernel> ? below[start + n] : Real(), above));
        faces.south[n] = north;
        if constexpr (has_z_faces<Kernel>) below[start + n] = above;
      }
    }
  }

  /// The same for one row, with its faces in y and z found in the same loop.
  [[gnu::noinline]] DISTBENCH_FLATTEN void finish_row(Cell first, Index count, Cell ahead,
                                                      const Real* x_faces, Real* y_faces,
                                                      Real* z_faces) const {
    const Kernel local = kernel;
    along_row(
        count,
        [&](Index n) DISTBENCH_INLINE_LAMBDA {
          prefetch_faces<1>(local, ahead, n);
          prefetch_faces<2>(local, ahead, n);
        },
        [&](Index n) DISTBENCH_INLINE_LAMBDA {
          const Real north = local.template flux<1>(first.x + n, first.y + 1, first.z);
          const Real above = z_flux(local, first.x + n, first.y, first.z + 1);
          const Real below = has_z_faces<Kernel> ? z_faces[n] : Real();
          local.apply(
              first.x + n, first.y, first.z,
              net_outflow<Kernel>(x_faces[n], x_faces[n + 1], y_faces[n], north, below, above));
          y_faces[n] = north;
          if constexpr (has_z_faces<Kernel>) z_faces[n] = above;
        });
  }

  template <class AfterPlane>
  void operator()(Index number, const AfterPlane& after_plane) const {
    const Box tile = tiling.tile(number);
    const Index pitch = (tile.extent(0) + 15) / 16 * 16;
    // Equal bands, so that each prefetches all of the next.
    Index rows = goes_in_bands<Kernel> ? smaller(band_cells / pitch, tile.extent(1)) : 1;
    rows = 1 + (tile.extent(1) - 1) / (1 + (tile.extent(1) - 1) / rows);
    const auto band_at = [&](Index j, Index k) {
      const bool is_last = j + rows >= tile.end.y;
      return Band{{tile.begin.x, j, k},
                  tile.extent(0),
                  smaller(rows, tile.end.y - j),
                  pitch,
                  is_last ? Cell{tile.begin.x, tile.begin.y, smaller(k + 1, tile.end.z - 1)}
                          : Cell{tile.begin.x, j + rows, k}};
    };
    Faces faces;
    for (Index k = tile.begin.z; k < tile.end.z; ++k) {
      const Cell first{tile.begin.x, tile.begin.y, k};
      lower_faces<1>({first, tile.extent(0), 1, pitch, first}, 0, faces.south);
      for (Index j = tile.begin.y; j < tile.end.y; j += rows) {
        const Band band = band_at(j, k);
        Real* const below = faces.below + (j - tile.begin.y) * pitch;
        lower_faces<0>(band, 0, faces.x);
        if constexpr (has_z_faces<Kernel>) {
          if (k == tile.begin.z) lower_faces<2>(band, 0, below);
        }
        if constexpr (goes_in_bands<Kernel>) {
          lower_faces<1>(band, 1, faces.north);
          if constexpr (has_z_faces<Kernel>) lower_faces<2>(band, 1, faces.above);
          apply(band, faces, below);
        } else {
          finish_row(band.first, band.width, band.ahead, faces.x, faces.south, below);
        }
      }
      after_plane(tile.extent(0) * tile.extent(1));
    }
  }
};

}  // namespace distbench::device::cpu
