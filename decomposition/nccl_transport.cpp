#include "decomposition/nccl_transport.hpp"

#include <utility>

#include "device/nccl_group.hpp"
#include "parallel/agreement.hpp"

namespace distbench {
namespace {

using device::NcclGroup;

std::vector<NcclGroup::Transfer> transfers_of(const std::vector<Chunk>& chunks,
                                              const device::Buffer& buffer) {
  std::vector<NcclGroup::Transfer> transfers;
  transfers.reserve(chunks.size());
  for (const auto& [peer, offset, bytes] : chunks) {
    transfers.push_back({peer, buffer.data() + offset, bytes});
  }
  return transfers;
}

/// The GPU drives the exchange, so the host never waits.
class NcclChannel final : public Channel {
 public:
  NcclChannel(NcclGroup group, const MessageBuffers& buffers, const Chunks& chunks)
      : group_(std::move(group)),
        buffers_(buffers),
        sends_(transfers_of(chunks.sends, buffers.outgoing)),
        receives_(transfers_of(chunks.receives, buffers.incoming)) {}

  void begin(const device::Stream& stream) override { group_.exchange(stream, sends_, receives_); }
  void finish(const device::Stream& /*stream*/) override {}

 private:
  NcclGroup group_;
  /// Keeps the buffers alive.
  MessageBuffers buffers_;
  std::vector<NcclGroup::Transfer> sends_;
  std::vector<NcclGroup::Transfer> receives_;
};

class NcclTransport final : public Transport {
 public:
  NcclTransport(NcclGroup group, std::int64_t chunk_bytes)
      : group_(std::move(group)), chunk_bytes_(chunk_bytes) {}

  std::unique_ptr<Channel> open(const MessageBuffers& buffers) override {
    return std::make_unique<NcclChannel>(group_, buffers,
                                         chunks_of(buffers.messages, chunk_bytes_));
  }

 private:
  NcclGroup group_;
  std::int64_t chunk_bytes_;
};

}  // namespace

std::unique_ptr<Transport> make_nccl_transport(const Communicator& ranks,
                                               std::int64_t chunk_bytes) {
  std::string token;
  all_or_none(ranks, [&] {
    if (ranks.is_root()) token = NcclGroup::make_token();
  });
  return std::make_unique<NcclTransport>(
      NcclGroup(ranks.broadcast(token), ranks.rank(), ranks.size()), chunk_bytes);
}

}  // namespace distbench
