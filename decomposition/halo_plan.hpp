#pragma once

#include <vector>

#include "decomposition/field.hpp"
#include "decomposition/transport.hpp"

namespace distbench {

/// Which halo cells an exchange fills.
enum class Reach { faces, edges_and_corners };

/// A box of one field, and where it lies in a message buffer.
struct PackedBox {
  std::size_t field = 0;
  Box box;
  std::int64_t buffer_offset = 0;
};

/// A box that a rank copies into its own halo, being its own neighbour.
struct Wrap {
  std::size_t field = 0;
  Box from;
  Box to;
};

/// What one rank sends and receives in an exchange. Pure arithmetic.
struct HaloPlan {
  /// One for each distinct peer.
  std::vector<Message> messages;
  std::vector<PackedBox> outgoing;
  std::vector<PackedBox> incoming;
  std::vector<Wrap> wraps;
  std::int64_t outgoing_bytes = 0;
  std::int64_t incoming_bytes = 0;
  /// The cells whose stencils reach no halo that comes by message. It may be empty.
  Box interior;
};

/// Every rank must be at least as thick as the widest halo. With `self_messages`, a rank that is
/// its own neighbour sends itself a message, in place of a wrap.
HaloPlan plan_halos(const Partition& partition, int rank, const std::vector<FieldLayout>& fields,
                    Reach reach, bool self_messages = false);

/// The part of the interior that is worth computing while the messages travel.
Box early_part(Box interior, const Box& whole, bool on_gpu);

/// Boxes that cover the cells of `whole` outside `interior`, once each.
std::vector<Box> shell_around(const Box& interior, const Box& whole);

}  // namespace distbench
