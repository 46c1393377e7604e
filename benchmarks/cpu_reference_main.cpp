// The speed for CPU diffusion to match: the bare 7-point stencil in f64 at 320³, on one core, with
// its wrap in x. It takes turns with a copy, and prints the medians of both in Mcell/s.

#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

constexpr long n = 320;
constexpr long row = n + 8;
constexpr long plane = row * (n + 2);
constexpr long values = plane * (n + 3);
constexpr long tile_rows = 64;

/// The offset is where the field starts within its huge page. It lives until the program ends.
double* allocate(long offset_bytes) {
  constexpr long huge_page_bytes = 2 << 20;
  constexpr long bytes = (values * 8 / huge_page_bytes + 2) * huge_page_bytes;
  auto* memory = static_cast<double*>(std::aligned_alloc(huge_page_bytes, bytes));
  if (memory == nullptr) std::abort();
  madvise(memory, bytes, MADV_HUGEPAGE);
  double* field = memory + offset_bytes / 8;
  for (long cell = 0; cell < values; ++cell) field[cell] = static_cast<double>(1 + cell % 17);
  return field + 8 + row + plane;
}

void copy(const double* __restrict u, double* __restrict v) {
  for (long line = 0; line < n * n * n; line += 8) {
    __builtin_prefetch(u + line + 512);
    __builtin_prefetch(v + line + 512);
#pragma omp simd
    for (long c = line; c < line + 8; ++c) v[c] = 1.01 * u[c];
  }
}

void diffuse(const double* __restrict u, double* __restrict v) {
  for (long tile = 0; tile < n; tile += tile_rows) {
    for (long k = 0; k < n; ++k) {
      for (long j = tile; j < tile + tile_rows; ++j) {
        const long first = j * row + k * plane;
        for (long line = first; line < first + n; line += 8) {
          __builtin_prefetch(u + line + plane + 2 * row);
          __builtin_prefetch(v + line + 2 * row);
#pragma omp simd
          for (long c = line; c < line + 8; ++c) {
            v[c] = 0.4 * u[c] + 0.1 * ((u[c - 1] + u[c + 1]) + (u[c - row] + u[c + row]) +
                                       (u[c - plane] + u[c + plane]));
          }
        }
        v[first - 1] = v[first + n - 1];
        v[first + n] = v[first];
      }
    }
  }
}

}  // namespace

int main() {
  using Clock = std::chrono::steady_clock;
  constexpr int turns = 21;
  double* u = allocate(0);
  double* v = allocate(9 * 4096);
  std::vector<double> rates[2];
  for (int turn = 0; turn < 2 * turns; ++turn) {
    const Clock::time_point start = Clock::now();
    (turn % 2 == 0 ? copy : diffuse)(u, v);
    const std::chrono::duration<double, std::micro> time = Clock::now() - start;
    rates[turn % 2].push_back(n * n * n / time.count());
    std::swap(u, v);
  }
  for (std::vector<double>& each : rates) std::ranges::sort(each);
  std::printf("copy %.0f diffusion %.0f\n", rates[0][turns / 2], rates[1][turns / 2]);
}
