#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "device/stream.hpp"

namespace distbench::device {

/// Launches of one kernel that are the same every time, and too brief to hide the cost of queueing
/// or timing them. CUDA and HIP record them as a graph, and then queue it as one. Kokkos just makes
/// them.
class Replay {
 public:
  using Launches = std::function<void()>;

  /// `launch` may only launch kernels on the stream. From the second run on, the stream's
  /// observer sees them as one.
  void run(const Stream& stream, const Launches& launch);

 private:
  /// Each launcher defines it. It calls `launch` at least the first time.
  void queue(const Stream& stream, const Launches& launch);

  std::shared_ptr<void> graph_;
  std::optional<LaunchWork> work_;
};

}  // namespace distbench::device
