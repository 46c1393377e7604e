#include "decomposition/mpi_transport.hpp"

#include <utility>

namespace distbench {
namespace {

class MpiChannel final : public Channel {
 public:
  MpiChannel(Communicator ranks, int tag, MpiPath path, const MessageBuffers& buffers,
             Chunks chunks)
      : ranks_(std::move(ranks)),
        tag_(tag),
        path_(path),
        buffers_(buffers),
        outgoing_(as_mpi_sees(buffers.outgoing)),
        incoming_(as_mpi_sees(buffers.incoming)),
        chunks_(std::move(chunks)),
        requests_(chunks_.sends.size() + chunks_.receives.size(), MPI_REQUEST_NULL) {}

  void begin(const device::Stream& stream) override {
    if (path_ == MpiPath::host) post();
    if (path_ == MpiPath::staged) {
      device::copy(stream, outgoing_.data(), buffers_.outgoing.data(), outgoing_.bytes());
    }
  }

  bool progress() override {
    int is_done = 0;
    check_mpi(MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &is_done,
                          MPI_STATUSES_IGNORE),
              "MPI_Testall");
    return is_done == 0;
  }

  void finish(const device::Stream& stream) override {
    if (path_ != MpiPath::host) {
      // MPI knows no streams, and only now, with the interior queued, may the host wait. This also
      // sees the last exchange out of the incoming buffer before MPI writes there.
      stream.synchronize();
      post();
    }
    check_mpi(
        MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE),
        "MPI_Waitall");
    if (path_ == MpiPath::staged) {
      device::copy(stream, buffers_.incoming.data(), incoming_.data(), incoming_.bytes());
    }
  }

 private:
  [[nodiscard]] device::Buffer as_mpi_sees(const device::Buffer& buffer) const {
    if (path_ != MpiPath::staged) return buffer;
    return {"staged messages", buffer.bytes(), device::Space::pinned};
  }

  void post() {
    MPI_Request* request = requests_.data();
    for (const auto& [peer, offset, bytes] : chunks_.receives) {
      check_mpi(MPI_Irecv(incoming_.data() + offset, static_cast<int>(bytes), MPI_BYTE, peer, tag_,
                          ranks_.handle(), request++),
                "MPI_Irecv");
    }
    for (const auto& [peer, offset, bytes] : chunks_.sends) {
      check_mpi(MPI_Isend(outgoing_.data() + offset, static_cast<int>(bytes), MPI_BYTE, peer, tag_,
                          ranks_.handle(), request++),
                "MPI_Isend");
    }
  }

  Communicator ranks_;
  int tag_;
  MpiPath path_;
  MessageBuffers buffers_;
  device::Buffer outgoing_;
  device::Buffer incoming_;
  Chunks chunks_;
  std::vector<MPI_Request> requests_;
};

class MpiTransport final : public Transport {
 public:
  MpiTransport(Communicator ranks, MpiPath path, std::int64_t chunk_bytes)
      : ranks_(std::move(ranks)), path_(path), chunk_bytes_(chunk_bytes) {}

  std::unique_ptr<Channel> open(const MessageBuffers& buffers) override {
    // MPI promises no more tags than these.
    constexpr int tags = 32768;
    const int tag = std::exchange(next_tag_, (next_tag_ + 1) % tags);
    return std::make_unique<MpiChannel>(ranks_, tag, path_, buffers,
                                        chunks_of(buffers.messages, chunk_bytes_));
  }

 private:
  Communicator ranks_;
  MpiPath path_;
  std::int64_t chunk_bytes_;
  int next_tag_ = 0;
};

}  // namespace

std::unique_ptr<Transport> make_mpi_transport(const Communicator& ranks, MpiPath path,
                                              std::int64_t chunk_bytes) {
  return std::make_unique<MpiTransport>(ranks, path, chunk_bytes);
}

}  // namespace distbench
