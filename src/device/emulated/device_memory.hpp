#pragma once

#include <cstddef>

// Memory that faults when it is touched, except while queued work runs.

namespace distbench::device::emulated {

inline constexpr std::size_t device_memory_bytes = std::size_t{2} << 30;

/// Filled with a pattern that is NaN in either precision. Null if there is no room.
void* allocate_device_memory(std::size_t bytes);
/// False if it is not the start of an allocation.
bool free_device_memory(void* memory);
std::size_t used_device_bytes();

bool is_device_memory(const void* address);
/// False if the bytes start in an allocation, and run past its end.
bool stays_in_bounds(const void* first, std::size_t bytes);

/// Opens all device memory for its own lifetime.
class DeviceAccess {
 public:
  DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
  ~DeviceAccess();
};

}  // namespace distbench::device::emulated
