#include "device/emulated/device_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <string_view>

namespace distbench::device::emulated {
namespace {

/// Each one's bytes, by its start.
using Allocations = std::map<std::byte*, std::size_t, std::less<>>;

Allocations& allocations() {
  static Allocations live;
  return live;
}

/// The end of the allocation that holds the address, or null.
const std::byte* end_of_allocation(const void* address) {
  const auto* byte = static_cast<const std::byte*>(address);
  auto found = allocations().upper_bound(byte);
  if (found == allocations().begin()) return nullptr;
  --found;
  const std::byte* end = found->first + found->second;
  return std::less()(byte, end) ? end : nullptr;
}

constexpr std::size_t huge_page_bytes = 2 << 20;

std::size_t round_up(std::size_t bytes, std::size_t multiple) {
  return (bytes + multiple - 1) / multiple * multiple;
}

/// All of the memory is one range of huge pages, which is cheap to open and close.
std::byte* arena() {
  static std::byte* const first = [] {
    std::size_t bytes = device_memory_bytes + huge_page_bytes;
    void* memory = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    return static_cast<std::byte*>(std::align(huge_page_bytes, device_memory_bytes, memory, bytes));
  }();
  return first;
}

void protect_all(int rights) {
  if (allocations().empty()) return;
  const auto& [start, bytes] = *allocations().rbegin();
  if (mprotect(arena(), round_up(start - arena() + bytes, huge_page_bytes), rights) == 0) return;
  std::perror("emulated GPU: mprotect");
  std::abort();
}

/// The first gap that is large enough, or else the end of the last allocation.
std::size_t offset_for(std::size_t bytes) {
  constexpr std::size_t alignment = 256;
  std::size_t offset = 0;
  for (const auto& [start, taken] : allocations()) {
    if (start - arena() - offset >= bytes) break;
    offset = round_up(start - arena() + taken, alignment);
  }
  return offset;
}

struct sigaction earlier_fault_action {};

/// The access is then tried again, and meets whatever handler there was before.
void name_fault(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  constexpr std::string_view message =
      "emulated GPU: the host touched device memory; copy it to the host first\n";
  if (is_device_memory(fault->si_addr)) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  }
  sigaction(SIGSEGV, &earlier_fault_action, nullptr);
}

void catch_faults() {
  struct sigaction action {};
  action.sa_sigaction = name_fault;
  action.sa_flags = SA_SIGINFO;
  struct sigaction replaced {};
  sigaction(SIGSEGV, &action, &replaced);
  if (replaced.sa_sigaction != name_fault) earlier_fault_action = replaced;
}

}  // namespace

void* allocate_device_memory(std::size_t bytes) {
  const std::size_t offset = offset_for(bytes);
  if (bytes == 0 || bytes > device_memory_bytes - offset) return nullptr;
  allocations()[arena() + offset] = bytes;
  catch_faults();
  const DeviceAccess access;
  return std::memset(arena() + offset, 0xff, bytes);
}

bool free_device_memory(void* memory) {
  return allocations().erase(static_cast<std::byte*>(memory)) == 1;
}

std::size_t used_device_bytes() {
  std::size_t used = 0;
  for (const auto& [start, bytes] : allocations()) used += bytes;
  return used;
}

bool is_device_memory(const void* address) { return end_of_allocation(address) != nullptr; }

bool stays_in_bounds(const void* first, std::size_t bytes) {
  const std::byte* end = end_of_allocation(first);
  return end == nullptr ||
         bytes <= static_cast<std::size_t>(end - static_cast<const std::byte*>(first));
}

DeviceAccess::DeviceAccess() { protect_all(PROT_READ | PROT_WRITE); }

DeviceAccess::~DeviceAccess() { protect_all(PROT_NONE); }

}  // namespace distbench::device::emulated
