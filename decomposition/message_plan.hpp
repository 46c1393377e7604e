#pragma once

#include <vector>

#include "decomposition/grid_topology.hpp"
#include "decomposition/transport.hpp"

namespace distbench {

/// A box of one field, and where it lies in a message buffer.
struct PackedBox {
  std::size_t field = 0;
  Box box;
  int value_bytes = 0;
  /// It is applied in packing.
  BoxReflection reflection;
  std::int64_t buffer_offset = 0;
};

/// What one rank sends and receives, in a halo exchange or a transpose.
struct MessagePlan {
  /// The peer must list the same boxes in the same order. Each takes a multiple of `alignment`
  /// bytes. With no boxes there is no message.
  void add_message(int peer, const std::vector<PackedBox>& sent,
                   const std::vector<PackedBox>& received, int alignment) {
    if (sent.empty() && received.empty()) return;
    const auto append = [alignment](const std::vector<PackedBox>& boxes,
                                    std::vector<PackedBox>& placed, std::int64_t& buffer_bytes) {
      const std::int64_t start = buffer_bytes;
      for (const PackedBox& packed : boxes) {
        placed.emplace_back(packed).buffer_offset = buffer_bytes;
        buffer_bytes +=
            (packed.box.cells() * packed.value_bytes + alignment - 1) / alignment * alignment;
      }
      return buffer_bytes - start;
    };
    Message message{.peer = peer, .send_offset = outgoing_bytes, .receive_offset = incoming_bytes};
    message.send_bytes = append(sent, outgoing, outgoing_bytes);
    message.receive_bytes = append(received, incoming, incoming_bytes);
    messages.push_back(message);
  }

  /// One for each distinct peer.
  std::vector<Message> messages;
  std::vector<PackedBox> outgoing;
  std::vector<PackedBox> incoming;
  std::int64_t outgoing_bytes = 0;
  std::int64_t incoming_bytes = 0;
};

}  // namespace distbench
