#pragma once

#include "decomposition/domain.hpp"

namespace distbench {

/// Keeps a profiler's capture range open for its own lifetime, by each means that one may wait for.
class Capture {
 public:
  /// Collective, since a profiler takes a while to start.
  explicit Capture(Domain& domain);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture();
};

}  // namespace distbench
