#pragma once

// Diffusion and WENO5 as one would write them for a single purpose: no halo exchange, no views, and
// multiply-adds fused by the compiler.

#include "device/backends/gpu_api.hpp"
#include "device/patterns/gpu_patterns.hpp"

#if defined(__HIP__)
#pragma clang fp contract(fast)
#endif

namespace distbench::reference {

/// A thread for each pair of values.
struct alignas(16) Pair {
  double first;
  double second;
};

template <class Value>
__global__ void copy_values(long count, const Value* from, Value* to) {
  const long place = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (place < count) to[place] = from[place];
}

/// Smooth, and of both signs.
template <class Real>
__global__ void write_field(long count, Real* values, long row, long plane, int variant) {
  const long place = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (place >= count) return;
  const long j = place % plane / row;
  const long k = place / plane;
  values[place] =
      Real(sin(0.02 * double(place % row) + variant) * cos(0.03 * double(j) + 0.01 * double(k)));
}

/// A thread owns a column, and walks four planes of it.
template <class Real>
__global__ void diffuse(int n, const Real* __restrict__ u, Real* __restrict__ v, long row,
                        long plane) {
  const int i = int(blockIdx.x * blockDim.x + threadIdx.x);
  const int j = int(blockIdx.y * blockDim.y + threadIdx.y);
  if (i >= n || j >= n) return;
  DISTBENCH_UNROLL
  for (int step = 0; step < 4; ++step) {
    const long c = i + j * row + (int(blockIdx.z) * 4 + step) * plane;
    const auto at = [&](long shift) { return load_read_only(u + c + shift); };
    v[c] = at(0) +
           Real(0.1) * (at(-1) + at(1) + at(-row) + at(row) + at(-plane) + at(plane) - 6 * at(0));
  }
}

template <class Real>
DISTBENCH_FUNCTION Real square(Real value) {
  return value * value;
}

/// WENO5-Z. In f64 the weights are put over one denominator, which would underflow in f32.
template <class Real>
DISTBENCH_FUNCTION Real face_value(Real a, Real b, Real c, Real d, Real e) {
  const auto beta = [](Real curvature, Real slope) {
    return Real(13.0 / 12) * square(curvature) + Real(0.25) * square(slope) + Real(1e-6);
  };
  const Real beta0 = beta(a - 2 * b + c, a - 4 * b + 3 * c);
  const Real beta2 = beta(c - 2 * d + e, 3 * c - 4 * d + e);
  const Real b0 = square(beta0);
  const Real b1 = square(beta(b - 2 * c + d, b - d));
  const Real b2 = square(beta2);
  const Real tau = square(beta0 - beta2);
  constexpr bool wide = sizeof(Real) == 8;
  const Real w0 =
      wide ? Real(0.1) * (b0 + tau) * b1 * b2 : Real(0.1) * (1 + quick_quotient(tau, b0));
  const Real w1 =
      wide ? Real(0.6) * (b1 + tau) * b0 * b2 : Real(0.6) * (1 + quick_quotient(tau, b1));
  const Real w2 =
      wide ? Real(0.3) * (b2 + tau) * b0 * b1 : Real(0.3) * (1 + quick_quotient(tau, b2));
  return quick_quotient(
      w0 * (2 * a - 7 * b + 11 * c) + w1 * (-b + 5 * c + 2 * d) + w2 * (2 * c + 5 * d - e),
      6 * (w0 + w1 + w2));
}

template <class Real>
struct Flow {
  const Real* q;
  const Real* u;
  const Real* v;
  const Real* w;
  Real* next;
  long row;
  long plane;

  DISTBENCH_FUNCTION Real flux(const Real* velocity, long c, long stride) const {
    const Real speed = load_read_only(velocity + c);
    const long step = speed > 0 ? stride : -stride;
    const Real* upwind = q + (speed > 0 ? c - stride : c);
    return speed * face_value(load_read_only(upwind - 2 * step), load_read_only(upwind - step),
                              load_read_only(upwind), load_read_only(upwind + step),
                              load_read_only(upwind + 2 * step));
  }
};

inline constexpr int lanes = 32;
inline constexpr int rows = 16;

/// Each face once: x by a shuffle, y through shared memory, and z in a register.
template <class Real>
__global__ void advect(int n, int depth, Flow<Real> flow) {
  __shared__ Real south_faces[2][rows][lanes];
  const device::gpu::ThreadBlock block;
  const int x = int(threadIdx.x);
  const int y = int(threadIdx.y);
  const int i = int(blockIdx.x) * (lanes - 1) + x;
  const int j = int(blockIdx.y) * (rows - 1) + y;
  const bool owns = x < lanes - 1 && y < rows - 1 && i < n && j < n;
  long c = smaller(i, n) + smaller(j, n) * flow.row + long{blockIdx.z} * depth * flow.plane;
  Real below = flow.flux(flow.w, c, flow.plane);
  for (int k = 0; k < depth; ++k, c += flow.plane) {
    const Real west = flow.flux(flow.u, c, 1);
    const Real south = flow.flux(flow.v, c, flow.row);
    const Real above = flow.flux(flow.w, c + flow.plane, flow.plane);
    south_faces[k & 1][y][x] = south;
    const Real east = block.from_next_lane(west);
    block.barrier();
    if (owns) {
      flow.next[c] = flow.q[c] - Real(0.01) * (east - west + south_faces[k & 1][y + 1][x] - south +
                                               above - below);
    }
    below = above;
  }
}

}  // namespace distbench::reference
