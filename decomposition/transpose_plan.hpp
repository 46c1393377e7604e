#pragma once

#include <vector>

#include "decomposition/halo_plan.hpp"

namespace distbench {

/// Each rank's box of a grid, in global indices. Some may be empty.
using Distribution = std::vector<Box>;

/// What one rank sends and receives when a grid changes its distribution. Pure arithmetic.
struct TransposePlan {
  /// One for each distinct peer.
  std::vector<Message> messages;
  /// In global indices.
  std::vector<PackedBox> outgoing;
  std::vector<PackedBox> incoming;
  /// The cells that stay on the rank. It may be empty.
  Box kept;
  std::int64_t outgoing_bytes = 0;
  std::int64_t incoming_bytes = 0;
};

/// With `self_messages`, a rank keeps nothing, and sends itself a message.
TransposePlan plan_transpose(const Distribution& from, const Distribution& to, int rank,
                             int value_bytes, bool self_messages);

}  // namespace distbench
