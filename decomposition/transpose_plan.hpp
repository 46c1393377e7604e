#pragma once

#include <vector>

#include "decomposition/message_plan.hpp"

namespace distbench {

/// Each rank's box of a grid, in global indices. Some may be empty.
using Distribution = std::vector<Box>;

/// One rank's part when a grid changes its distribution, in global indices. Pure arithmetic.
struct TransposePlan : MessagePlan {
  /// The cells that stay on the rank. It may be empty.
  Box kept;
};

/// With `self_messages`, a rank keeps nothing, and sends itself a message.
TransposePlan plan_transpose(const Distribution& from, const Distribution& to, int rank,
                             int value_bytes, bool self_messages);

}  // namespace distbench
