#pragma once

#include <vector>

#include "decomposition/field.hpp"
#include "decomposition/message_plan.hpp"

namespace distbench {

/// Which halo cells an exchange fills.
enum class Reach { faces, edges_and_corners };

/// A box that a rank copies into its own halo, being its own neighbour.
struct Wrap {
  std::size_t field = 0;
  Box from;
  Box to;
  BoxReflection reflection;
};

/// One rank's part in an exchange, in its own indices. Pure arithmetic.
struct HaloPlan : MessagePlan {
  std::vector<Wrap> wraps;
  /// The cells whose stencils reach no halo that comes by message. It may be empty.
  Box interior;
};

/// The topology gives each box of a halo its sources, and those are intersected with the ranks'
/// boxes. The faces that a fold repeats are filled as halos are. With `self_messages`, a rank that
/// is its own neighbour sends itself a message, in place of a wrap.
HaloPlan plan_halos(const Partition& partition, int rank, const std::vector<FieldLayout>& fields,
                    Reach reach, bool self_messages = false);

}  // namespace distbench
