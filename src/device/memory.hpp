#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "device/stream.hpp"

namespace distbench::device {

/// `pinned` is host memory that a GPU copies to and from at full speed.
enum class Space { device, pinned };

/// Owns uninitialised memory that is aligned to 256 bytes. Copies share it.
class Buffer {
 public:
  Buffer() = default;
  /// The label names the buffer if there is no room for it.
  Buffer(std::string_view label, std::int64_t bytes, Space space = Space::device);

  template <class T = std::byte>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_.get());
  }
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }
  /// Shares the start of this buffer.
  [[nodiscard]] Buffer first(std::int64_t bytes) const {
    Buffer part = *this;
    part.bytes_ = bytes;
    return part;
  }

 private:
  // Each runtime defines these. allocate() returns null if there is no room.
  static void* allocate(std::size_t bytes, Space space);
  static void release(void* memory, std::size_t bytes, Space space);

  std::shared_ptr<void> memory_;
  std::int64_t bytes_ = 0;
};

/// The total of this process's live buffers.
std::int64_t allocated_bytes();

/// Queues a copy between any two kinds of memory.
void copy(const Stream& stream, void* to, const void* from, std::int64_t bytes);

template <class T>
Buffer upload(const Stream& stream, std::string_view label, const std::vector<T>& values) {
  Buffer buffer(label, static_cast<std::int64_t>(values.size() * sizeof(T)));
  copy(stream, buffer.data(), values.data(), buffer.bytes());
  stream.synchronize();
  return buffer;
}

template <class T>
std::vector<T> download(const Stream& stream, const T* from, std::int64_t count) {
  std::vector<T> values(count);
  copy(stream, values.data(), from, count * static_cast<std::int64_t>(sizeof(T)));
  stream.synchronize();
  return values;
}

}  // namespace distbench::device
