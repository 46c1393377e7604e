#pragma once

// What kernels may use. This header and all that kernels include have no standard header, so that
// NVRTC can compile them.

#if defined(__CUDACC__) || defined(__HIP__)
#define DISTBENCH_FUNCTION __host__ __device__ inline __attribute__((always_inline))
#elif defined(__SANITIZE_ADDRESS__)
// With a check on every access, inlined and unrolled kernels would take minutes to compile.
#define DISTBENCH_FUNCTION inline
#else
#define DISTBENCH_FUNCTION inline __attribute__((always_inline))
#endif

// Inlines all that a function calls.
#if defined(__SANITIZE_ADDRESS__)
#define DISTBENCH_FLATTEN
#else
#define DISTBENCH_FLATTEN [[gnu::flatten]]
#endif

// Whether kernels take the forms that suit a GPU's threads.
#if defined(__CUDACC__) || defined(__HIP__) || defined(DISTBENCH_EMULATED)
#define DISTBENCH_GPU_THREADS
#endif

#if defined(__CUDA_ARCH__) || defined(__clang__)
#define DISTBENCH_UNROLL _Pragma("unroll")
#define DISTBENCH_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__) || defined(__SANITIZE_ADDRESS__)
#define DISTBENCH_UNROLL
#define DISTBENCH_NO_UNROLL
#else
#define DISTBENCH_UNROLL _Pragma("GCC unroll 64")
#define DISTBENCH_NO_UNROLL
#endif

namespace distbench {

using Index = long;
using Bits32 = unsigned int;
using Bits64 = unsigned long;
static_assert(sizeof(Index) == 8 && sizeof(Bits32) == 4 && sizeof(Bits64) == 8);

/// The least that a kernel must do for one cell. A multiply-add is two operations.
struct CellCost {
  double bytes = 0;
  double operations = 0;
};

namespace device {

/// The threads that work together on one item of for_each_team().
#if defined(DISTBENCH_GPU_THREADS)
inline constexpr int team_size = 256;
#else
inline constexpr int team_size = 1;
#endif

}  // namespace device

template <class T>
DISTBENCH_FUNCTION T smaller(T left, T right) {
  return left < right ? left : right;
}

template <class T>
DISTBENCH_FUNCTION T larger(T left, T right) {
  return left > right ? left : right;
}

/// a * b + c, fused wherever the hardware can. Compilers are told to fuse nothing else.
#if defined(__CUDA_ARCH__)
DISTBENCH_FUNCTION double multiply_add(double a, double b, double c) { return __fma_rn(a, b, c); }
DISTBENCH_FUNCTION float multiply_add(float a, float b, float c) { return __fmaf_rn(a, b, c); }
#elif defined(__HIP_DEVICE_COMPILE__) || defined(__FMA__) || defined(__FP_FAST_FMA) || \
    defined(__ARM_FEATURE_FMA)
DISTBENCH_FUNCTION double multiply_add(double a, double b, double c) {
  return __builtin_fma(a, b, c);
}
DISTBENCH_FUNCTION float multiply_add(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
#else
DISTBENCH_FUNCTION double multiply_add(double a, double b, double c) { return a * b + c; }
DISTBENCH_FUNCTION float multiply_add(float a, float b, float c) { return a * b + c; }
#endif

DISTBENCH_FUNCTION float magnitude(float value) {
#if defined(__CUDA_ARCH__)
  return fabsf(value);
#else
  return __builtin_fabsf(value);
#endif
}

DISTBENCH_FUNCTION double square_root(double value) {
#if defined(__CUDA_ARCH__)
  return sqrt(value);
#else
  return __builtin_sqrt(value);
#endif
}

DISTBENCH_FUNCTION float square_root(float value) {
#if defined(__CUDA_ARCH__)
  return sqrtf(value);
#else
  return __builtin_sqrtf(value);
#endif
}

/// A GPU's f32 quotient to 2 ulp, for divisors up to 2^126, at a fraction of the exact one's cost.
DISTBENCH_FUNCTION float quick_quotient(float numerator, float denominator) {
#if defined(__CUDA_ARCH__)
  return __fdividef(numerator, denominator);
#elif defined(__HIP_DEVICE_COMPILE__)
  return numerator * __builtin_amdgcn_rcpf(denominator);
#else
  return numerator / denominator;
#endif
}

DISTBENCH_FUNCTION double quick_quotient(double numerator, double denominator) {
  return numerator / denominator;
}

/// One above zero, and zero below it. GCC would make a branch of a choice between those, and then
/// leave the loop around it scalar.
template <class Real>
DISTBENCH_FUNCTION Real unit_step(Real value) {
#if defined(DISTBENCH_GPU_THREADS)
  return value > Real(0) ? Real(1) : Real(0);
#else
  if constexpr (sizeof(Real) == 4) {
    return 0.5F + __builtin_copysignf(0.5F, value);
  } else {
    return 0.5 + __builtin_copysign(0.5, value);
  }
#endif
}

/// Asks a CPU to start loading a cache line. A GPU has other threads to run while it waits.
DISTBENCH_FUNCTION void prefetch_line([[maybe_unused]] const void* address) {
#if !defined(DISTBENCH_GPU_THREADS)
  __builtin_prefetch(address);
#endif
}

/// The cells along x that a kernel's prefetch() covers.
inline constexpr Index prefetch_cells = 16;

template <class T>
DISTBENCH_FUNCTION void prefetch_from(const T* address) {
  for (Bits64 byte = 0; byte < prefetch_cells * sizeof(T); byte += 64) {
    prefetch_line(reinterpret_cast<const char*>(address) + byte);
  }
}

/// Reads a value that nothing writes during this launch.
template <class T>
DISTBENCH_FUNCTION T load_read_only(const T* address) {
#if defined(__CUDA_ARCH__)
  return __ldg(address);
#else
  return *address;
#endif
}

}  // namespace distbench
