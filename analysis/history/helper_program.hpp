#pragma once

#include <string>
#include <vector>

namespace distbench {

struct HelperOutput {
  bool succeeded = false;
  std::string out;
  std::string error;

  [[nodiscard]] std::string both() const { return out + error; }
};

/// Runs a brief program from the PATH, such as git or ldd, to its end. No shell is involved, so a
/// branch's name stays a name. One that cannot be started fails, and prints nothing.
HelperOutput run_helper(const std::vector<std::string>& command);

}  // namespace distbench
