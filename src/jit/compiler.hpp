#pragma once

#include <memory>
#include <stdexcept>

#include "jit/headers.hpp"
#include "jit/module.hpp"

namespace distbench::jit {

/// Its message is the compiler's log.
class CompileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Compiler {
 public:
  virtual ~Compiler() = default;

  /// Differs between any two compilers whose output may.
  [[nodiscard]] virtual std::string identity() const = 0;
  /// Several threads may call it at once.
  [[nodiscard]] virtual Binary compile(const std::string& source, const std::string& expression,
                                       const Headers& headers,
                                       const std::vector<std::string>& options) const = 0;
};

/// Null in a build without NVRTC.
const Compiler* nvrtc();

}  // namespace distbench::jit
