#pragma once

#include <stdexcept>
#include <string>

namespace distbench {

/// A fault that the user can put right. Its message names the cause and the fix.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One that a flag's value is to blame for. A suite can then give the flag's line.
class FlagError : public InputError {
 public:
  FlagError(std::string_view at_fault, const std::string& message)
      : InputError(message), flag(at_fault) {}

  /// "--size", or "--set scheme".
  std::string flag;
};

inline constexpr int exit_fine = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_stopped = 3;

}  // namespace distbench
