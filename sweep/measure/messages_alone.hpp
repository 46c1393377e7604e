#pragma once

#include "decomposition/transport.hpp"

namespace distbench {

/// Few enough that only latency counts.
inline constexpr std::int64_t short_message_bytes = 8;

/// The same peers, with no message longer than `bytes`. The buffers are cut short too, since a
/// transport that stages copies them whole.
MessageBuffers cut_to(const MessageBuffers& buffers, std::int64_t bytes);

/// One batch of exchanges, each of which ends before the next begins.
double time_exchanges(Channel& channel, const device::Stream& stream, std::int64_t count);

/// The least time of an exchange of `bytes` each way with `peer`, from the start of these buffers.
/// Every rank calls it, and those that sit it out give a negative peer, and get zero.
double seconds_with_peer(Transport& transport, const device::Stream& stream,
                         const MessageBuffers& room, int peer, std::int64_t bytes,
                         std::int64_t exchanges, std::size_t batches);

}  // namespace distbench
