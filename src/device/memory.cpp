#include "device/memory.hpp"

#include <fmt/format.h>

#include <atomic>
#include <stdexcept>

#include "text/units.hpp"

namespace distbench::device {
namespace {

std::atomic<std::int64_t> live_bytes = 0;

}  // namespace

Buffer::Buffer(std::string_view label, std::int64_t bytes, Space space) : bytes_(bytes) {
  if (bytes == 0) return;
  void* memory = allocate(bytes, space);
  if (memory == nullptr) {
    throw std::runtime_error(fmt::format("no memory for {} ({}); use a smaller --size", label,
                                         format_bytes(static_cast<double>(bytes))));
  }
  live_bytes += bytes;
  memory_.reset(memory, [bytes, space](void* owned) {
    release(owned, bytes, space);
    live_bytes -= bytes;
  });
}

std::int64_t allocated_bytes() { return live_bytes; }

}  // namespace distbench::device
