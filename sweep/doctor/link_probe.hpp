#pragma once

#include "decomposition/transport.hpp"
#include "sweep/doctor/findings.hpp"
#include "sweep/preflight/machine.hpp"
#include "timing/batches.hpp"

namespace distbench {

/// Sends messages through one transport. Everything here is collective, and may throw AgreedError.
class LinkProbe {
 public:
  LinkProbe(const TransportKind& kind, const Machine& machine, Checkpoint before_round);

  /// Passes a message to the next rank, and throws unless every byte arrives.
  void check_delivery();

  /// Measures the root's links. One that was measured before keeps its better values.
  void measure(std::vector<Link>& links);

 private:
  const Machine& machine_;
  Checkpoint before_round_;
  std::unique_ptr<Transport> transport_;
  device::Stream stream_;
  MessageBuffers buffers_;
};

}  // namespace distbench
