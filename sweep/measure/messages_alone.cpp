#include "sweep/measure/messages_alone.hpp"

#include <algorithm>

#include "timing/batches.hpp"

namespace distbench {

MessageBuffers cut_to(const MessageBuffers& buffers, std::int64_t bytes) {
  MessageBuffers cut;
  std::int64_t sent = 0;
  std::int64_t received = 0;
  for (const Message& whole : buffers.messages) {
    const Message& message =
        cut.messages.emplace_back(Message{whole.peer, sent, std::min(bytes, whole.send_bytes),
                                          received, std::min(bytes, whole.receive_bytes)});
    sent += message.send_bytes;
    received += message.receive_bytes;
  }
  cut.outgoing = buffers.outgoing.first(sent);
  cut.incoming = buffers.incoming.first(received);
  return cut;
}

double time_exchanges(Channel& channel, const device::Stream& stream, std::int64_t count) {
  return time_repeats(stream, count, [&] {
    channel.begin(stream);
    channel.finish(stream);
    stream.synchronize();
  });
}

double seconds_with_peer(Transport& transport, const device::Stream& stream,
                         const MessageBuffers& room, int peer, std::int64_t bytes,
                         std::int64_t exchanges, std::size_t batches) {
  MessageBuffers buffers;
  if (peer >= 0) {
    buffers = cut_to({{{peer, 0, bytes, 0, bytes}}, room.outgoing, room.incoming}, bytes);
  }
  const std::unique_ptr<Channel> channel = transport.open(buffers);
  if (peer < 0) return 0;
  const auto batch = [&](std::int64_t count) { return time_exchanges(*channel, stream, count); };
  // The first ones make the connection, and bring the two ranks into step.
  batch(exchanges);
  return std::ranges::min(time_batches(exchanges, batch, batches));
}

}  // namespace distbench
