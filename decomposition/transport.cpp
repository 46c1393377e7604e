#include "decomposition/transport.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "decomposition/gpu_awareness.hpp"
#include "decomposition/mpi_transport.hpp"
#include "decomposition/nccl_transport.hpp"
#include "device/nccl_group.hpp"
#include "device/runtime.hpp"

namespace distbench {
namespace {

void add_chunks(std::vector<Chunk>& chunks, const Chunk& whole, std::int64_t chunk_bytes) {
  for (std::int64_t done = 0; done < whole.bytes; done += chunk_bytes) {
    chunks.push_back({whole.peer, whole.offset + done, std::min(chunk_bytes, whole.bytes - done)});
  }
}

constexpr const char* needs_gpu_build =
    "needs a GPU build; use mpi-host, or build the cuda or hip preset";

TransportKind mpi_host() {
  return {.name = "mpi-host",
          .summary = "MPI on host memory; a GPU's messages pass through pinned buffers",
          .stages_on_host = true,
          .create = [](const Communicator& ranks, std::int64_t chunk_bytes) {
            return make_mpi_transport(ranks, device::is_gpu() ? MpiPath::staged : MpiPath::host,
                                      chunk_bytes);
          }};
}

std::string gpu_aware_refusal() {
  if (mpi_is_gpu_aware()) return {};
  return fmt::format(
      "needs a GPU-aware MPI, and {} does not say that it is; use mpi-host or nccl, or load one "
      "that is (Cray's also needs MPICH_GPU_SUPPORT_ENABLED=1)",
      mpi_description());
}

TransportKind mpi_device() {
  return {.name = "mpi-device",
          .summary = "GPU-aware MPI, straight from the GPU's memory",
          .needs_visible_peers = true,
          .preferred = true,
          .refusal = device::is_gpu() ? "" : needs_gpu_build,
          .probe = gpu_aware_refusal,
          .create = [](const Communicator& ranks, std::int64_t chunk_bytes) {
            return make_mpi_transport(ranks, MpiPath::device, chunk_bytes);
          }};
}

TransportKind nccl() {
  TransportKind kind{.name = "nccl",
                     .summary = "NCCL (RCCL under HIP), queued on the GPU's own stream",
                     .needs_own_gpu = true,
                     .create = make_nccl_transport};
  if (!device::is_gpu()) {
    kind.refusal = needs_gpu_build;
  } else if (device::nccl_description().empty()) {
    kind.refusal =
        "was not built, since neither NCCL nor RCCL was found; set NCCL_ROOT and build again";
  }
  return kind;
}

}  // namespace

Chunks chunks_of(const std::vector<Message>& messages, std::int64_t chunk_bytes) {
  Chunks chunks;
  for (const Message& message : messages) {
    add_chunks(chunks.sends, {message.peer, message.send_offset, message.send_bytes}, chunk_bytes);
    add_chunks(chunks.receives, {message.peer, message.receive_offset, message.receive_bytes},
               chunk_bytes);
  }
  return chunks;
}

std::vector<TransportKind> built_in_transports() { return {mpi_host(), mpi_device(), nccl()}; }

void probe_transports(std::vector<TransportKind>& transports, const Communicator& ranks) {
  for (TransportKind& kind : transports) {
    const auto probe = std::exchange(kind.probe, nullptr);
    if (probe && kind.refusal.empty()) kind.refusal = probe();
    const auto first =
        static_cast<int>(ranks.min(kind.refusal.empty() ? ranks.size() : ranks.rank()));
    if (first < ranks.size()) kind.refusal = ranks.broadcast(kind.refusal, first);
  }
}

void note_hidden_gpus(std::vector<TransportKind>& transports) {
  for (TransportKind& kind : transports) {
    if (!kind.needs_visible_peers) continue;
    kind.hazard =
        "can abort where a rank cannot see its node's other GPUs, as under --gpus-per-task; ask "
        "for "
        "--gpus-per-node instead, or name it with --transport if your MPI copes";
  }
}

const TransportKind& automatic_transport(const std::vector<TransportKind>& transports) {
  const auto best = std::ranges::find_if(transports, [](const TransportKind& kind) {
    return kind.preferred && kind.refusal.empty() && kind.hazard.empty() && !kind.probe;
  });
  return best == transports.end() ? transports.front() : *best;
}

}  // namespace distbench
