// The device layer on a CPU, where every call is done when it returns.

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "device/memory.hpp"
#include "device/runtime.hpp"
#include "host/platform.hpp"

namespace distbench::device {
namespace {

constexpr std::size_t huge_page_bytes = 2 << 20;
constexpr std::size_t alignment_bytes = 256;

/// What a buffer's start is staggered within. Middling ones need it too, since the C library may
/// give each the start of a page, or not, by what was freed before.
std::size_t page_bytes_for(std::size_t bytes) {
  constexpr std::size_t small_page_bytes = 4096;
  if (bytes >= 2 * huge_page_bytes) return huge_page_bytes;
  return bytes >= 4 * small_page_bytes ? small_page_bytes : alignment_bytes;
}

/// Fields that start at the same place in their pages compete for the same sets of every
/// cache, and the same banks of memory. So each starts nine small pages after the one before, and
/// four cache lines more, or a load would be taken for one that follows a store 4 KiB away.
std::size_t next_stagger_bytes(std::size_t page_bytes) {
  constexpr std::size_t step_bytes = std::size_t{9} * 4096 + 256;
  static std::atomic<std::size_t> large = 0;
  static std::atomic<std::size_t> middling = 0;
  if (page_bytes == alignment_bytes) return 0;
  return (page_bytes == huge_page_bytes ? large : middling)++ * step_bytes % page_bytes;
}

}  // namespace

std::string gpu_platform() { return {}; }

bool is_gpu() { return false; }

void set_profiler_running(bool /*running*/) {}

std::vector<VisibleGpu> visible_gpus() { return {}; }

void select(int /*place*/) {}

std::int64_t resident_threads() { return 0; }

GpuDescription describe_gpu() { return {}; }

Event::Event(Use /*use*/) {}

void Event::record(const Stream& /*stream*/) { host_seconds_ = platform().seconds(); }

double Event::seconds_since(const Event& earlier) const {
  return host_seconds_ - earlier.host_seconds_;
}

Stream::Stream(Priority /*priority*/) : execution_space_(make_execution_space(nullptr)) {}

void Stream::synchronize() const {}

void Stream::wait_for(const Event& /*event*/) const {}

void occupy(const Stream& /*stream*/, double seconds) { platform().spin(seconds); }

void* Buffer::allocate(std::size_t bytes, Space /*space*/) {
  void* memory = nullptr;
  const std::size_t page_bytes = page_bytes_for(bytes);
  const std::size_t stagger_bytes = next_stagger_bytes(page_bytes);
  if (posix_memalign(&memory, page_bytes, stagger_bytes + bytes) != 0) return nullptr;
  // Only advice: a stencil's planes span many small pages. It is no error if it is refused.
  if (page_bytes == huge_page_bytes) madvise(memory, stagger_bytes + bytes, MADV_HUGEPAGE);
  return static_cast<std::byte*>(memory) + stagger_bytes;
}

void Buffer::release(void* memory, std::size_t bytes, Space /*space*/) {
  const std::size_t stagger_bytes =
      reinterpret_cast<std::uintptr_t>(memory) % page_bytes_for(bytes);
  std::free(static_cast<std::byte*>(memory) - stagger_bytes);
}

void copy(const Stream& /*stream*/, void* to, const void* from, std::int64_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
}

}  // namespace distbench::device
