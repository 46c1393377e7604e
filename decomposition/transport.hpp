#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "device/memory.hpp"
#include "parallel/communicator.hpp"

namespace distbench {

/// The bytes that go to one peer, and those that come from it.
struct Message {
  int peer = 0;
  std::int64_t send_offset = 0;
  std::int64_t send_bytes = 0;
  std::int64_t receive_offset = 0;
  std::int64_t receive_bytes = 0;
};

/// A message for each distinct peer, and the device buffers that hold them.
struct MessageBuffers {
  std::vector<Message> messages;
  device::Buffer outgoing;
  device::Buffer incoming;
};

/// Messages that travel together, and how often they have.
struct Route {
  /// The stored name of the region that sends them.
  const char* region = nullptr;
  MessageBuffers buffers;
  std::int64_t runs = 0;
};

/// MPI counts in ints, so a longer message goes in pieces.
inline constexpr std::int64_t default_chunk_bytes = std::int64_t{1} << 30;

struct Chunk {
  int peer = 0;
  std::int64_t offset = 0;
  std::int64_t bytes = 0;
};

struct Chunks {
  std::vector<Chunk> sends;
  std::vector<Chunk> receives;
};

Chunks chunks_of(const std::vector<Message>& messages, std::int64_t chunk_bytes);

/// Moves the same messages, again and again, without allocating.
class Channel {
 public:
  virtual ~Channel() = default;

  /// Starts sending what the stream's work so far leaves in the outgoing buffer. Never waits.
  virtual void begin(const device::Stream& stream) = 0;
  /// On a CPU, between begin() and finish(): moves the messages on, and never waits. Returns
  /// whether they need more such calls.
  virtual bool progress() { return false; }
  /// Later work on the stream finds the incoming buffer full, and the outgoing one free.
  virtual void finish(const device::Stream& stream) = 0;
};

/// A way of moving messages between the ranks of one point.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Every rank opens its channels in the same order. Waits for no other rank.
  virtual std::unique_ptr<Channel> open(const MessageBuffers& buffers) = 0;
};

struct TransportKind {
  std::string name;
  std::string summary;
  /// Whether a GPU's messages take up pinned host memory as well.
  bool stages_on_host = false;
  bool needs_own_gpu = false;
  /// Whether it opens the memory of the node's other GPUs, which it must therefore see.
  bool needs_visible_peers = false;
  /// Whether `auto` takes it, if it is not refused and has no hazard.
  bool preferred = false;
  /// Why it cannot be used, and the fix. Empty if it can.
  std::string refusal;
  /// Why it may crash in this launch, and the fix. It is then used only if it is named.
  std::string hazard;
  /// If there is one, it gives a refusal that is only known once MPI has started.
  std::function<std::string()> probe;
  /// Collective.
  std::function<std::unique_ptr<Transport>(const Communicator& ranks, std::int64_t chunk_bytes)>
      create;
};

std::vector<TransportKind> built_in_transports();

/// Collective. Runs the probes, and refuses on every rank what any rank must refuse.
void probe_transports(std::vector<TransportKind>& transports, const Communicator& ranks);

/// For a launch in which a rank cannot see a GPU that another rank of its node uses.
void note_hidden_gpus(std::vector<TransportKind>& transports);

/// What `auto` means: a preferred transport that is known to work, or else the first.
const TransportKind& automatic_transport(const std::vector<TransportKind>& transports);

}  // namespace distbench
