#include <algorithm>

#include "parallel/agreement.hpp"
#include "sweep/measure/messages_alone.hpp"
#include "sweep/measure/point_run.hpp"

namespace distbench {
namespace {

// A slow link between two nodes may be the fault of either. A third tells which.
constexpr std::int64_t min_nodes = 3;

/// The link from each node to the next is timed in one of three rounds, in which no node has two.
int round_of(std::size_t node, std::size_t nodes) {
  return node + 1 == nodes && nodes % 2 == 1 ? 2 : static_cast<int>(node % 2);
}

}  // namespace

void time_node_links(PointRun& run) {
  const Communicator& ranks = run.ranks;
  if (run.point.nodes < min_nodes) return;
  run.enter("timing the nodes' links");
  const bool leads = ranks.node().is_root();
  NodeLinks links;
  for (std::int64_t rank = 0; const int leader : ranks.gather(leads ? 1 : 0)) {
    if (leader == 1) links.first_rank.push_back(rank);
    ++rank;
  }
  const std::size_t nodes = links.first_rank.size();
  links.latency_seconds.resize(nodes);
  links.bytes_per_second.resize(nodes);

  const device::Stream& stream = run.domain->stream();
  const std::int64_t long_bytes = std::int64_t{device::is_gpu() ? 8 : 1} << 20;
  MessageBuffers room;
  all_or_none(ranks, [&] {
    if (!leads) return;
    room.outgoing = device::upload(stream, "a link's trial", std::vector<char>(long_bytes));
    room.incoming = device::Buffer("a link's trial", long_bytes);
  });
  const std::size_t batches = run.request.sampling.is_noiseless ? 1 : 5;
  for (int round = 0; round < 3; ++round) {
    std::vector<int> peers(ranks.is_root() ? ranks.size() : 0, -1);
    for (std::size_t node = 0; node < nodes; ++node) {
      if (round_of(node, nodes) != round) continue;
      const auto one = static_cast<int>(links.first_rank[node]);
      const auto next = static_cast<int>(links.first_rank[(node + 1) % nodes]);
      peers[one] = next;
      peers[next] = one;
    }
    const int peer = ranks.scatter(peers);
    const auto seconds_for = [&](std::int64_t bytes, std::int64_t exchanges) {
      ranks.barrier();
      return ranks.gather(
          seconds_with_peer(*run.transport, stream, room, peer, bytes, exchanges, batches));
    };
    const std::vector<double> short_seconds = seconds_for(short_message_bytes, 8);
    const std::vector<double> long_seconds = seconds_for(long_bytes, 1);
    for (std::size_t node = 0; node < nodes; ++node) {
      if (round_of(node, nodes) != round) continue;
      const double latency = std::max(short_seconds[links.first_rank[node]], 1e-9);
      const double whole = std::max(long_seconds[links.first_rank[node]], latency);
      links.latency_seconds[node] = latency;
      links.bytes_per_second[node] =
          static_cast<double>(long_bytes) / std::max(whole - latency, whole / 10);
    }
  }
  if (ranks.is_root()) run.point.evidence.node_links = std::move(links);
}

}  // namespace distbench
