#include "device/denormals.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace distbench::device {
namespace {

#if defined(__x86_64__)
// MXCSR's flush-to-zero and denormals-are-zero.
constexpr std::uint64_t flush_bits = 0x8040;
std::uint64_t floating_point_mode() { return _mm_getcsr(); }
void set_floating_point_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
// FPCR's FZ, which covers operands and results.
constexpr std::uint64_t flush_bits = std::uint64_t{1} << 24;
std::uint64_t floating_point_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void set_floating_point_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr std::uint64_t flush_bits = 0;
std::uint64_t floating_point_mode() { return 0; }
void set_floating_point_mode(std::uint64_t /*mode*/) {}
#endif

}  // namespace

FlushDenormals::FlushDenormals() : saved_mode_(floating_point_mode()) {
  set_floating_point_mode(saved_mode_ | flush_bits);
}

FlushDenormals::~FlushDenormals() { set_floating_point_mode(saved_mode_); }

}  // namespace distbench::device
