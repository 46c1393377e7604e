#include "device/kernel_entry.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cstdlib>

namespace distbench::device {

std::string KernelEntry::expression() const {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(kernel->name(), nullptr, nullptr, nullptr), std::free);
  return fmt::format("distbench::device::gpu::{}<{}>", pattern, name ? name.get() : kernel->name());
}

}  // namespace distbench::device
