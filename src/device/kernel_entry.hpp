#pragma once

#include <optional>
#include <string>
#include <typeinfo>

#include "device/stream.hpp"

// How the native back ends find a kernel's code, which may be built in or compiled at run time.

namespace distbench::device {

/// One kernel in one launch pattern. There is one of each, for the life of the program.
struct KernelEntry {
  const void* built_in = nullptr;
  /// The __global__ template in gpu_patterns.hpp, and its argument.
  const char* pattern = nullptr;
  const std::type_info* kernel = nullptr;
  const char* label = nullptr;
  bool loaded = false;

  /// C++ that names the same function.
  [[nodiscard]] std::string expression() const;
};

/// Chooses the code for each launch on a stream.
class KernelChooser {
 public:
  virtual ~KernelChooser() = default;

  /// A LoadedKernel's function, or null for the built-in one.
  virtual const void* choose(const KernelEntry& entry) = 0;
  /// If so, nothing is launched.
  [[nodiscard]] virtual bool only_listens() const { return false; }
};

/// The function to launch, which is on the device by now; or null, to launch nothing.
const void* function_for(const Stream& stream, KernelEntry& entry);

/// The time that this process has spent loading built-in kernels, unless launches hide it.
std::optional<double> kernel_loading_seconds();

}  // namespace distbench::device
