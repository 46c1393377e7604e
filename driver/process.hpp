#pragma once

#include <functional>

#include "driver/request.hpp"

namespace distbench::driver {

struct Ending {
  enum class How { exited, signalled, timed_out, stopped };

  How how = How::exited;
  /// The exit status, or the signal.
  int number = 0;
  double seconds = 0;

  [[nodiscard]] bool is_fine() const { return how == How::exited && number == 0; }
};

/// Runs a command with all of its output in `log`, calling `meanwhile` now and then. Unless it ends
/// well, every process that it started on this node is ended too. Throws std::system_error.
Ending run_process(const Words& command, const std::filesystem::path& log,
                   std::optional<double> timeout_seconds, const std::function<void()>& meanwhile);

/// Makes a folder the current one, for its own lifetime. An empty path changes nothing.
class WorkingFolder {
 public:
  explicit WorkingFolder(const std::filesystem::path& folder);
  WorkingFolder(const WorkingFolder&) = delete;
  WorkingFolder& operator=(const WorkingFolder&) = delete;
  ~WorkingFolder();

 private:
  std::filesystem::path before_;
};

/// As a shell would find it, or nothing.
std::optional<std::filesystem::path> find_executable(const std::string& name);

}  // namespace distbench::driver
