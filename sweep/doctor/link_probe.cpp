#include "sweep/doctor/link_probe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "parallel/agreement.hpp"
#include "sweep/doctor/link_plan.hpp"
#include "sweep/measure/messages_alone.hpp"

namespace distbench {
namespace {

constexpr int batches = 5;

/// Long enough for latency not to count, even over NVLink.
std::int64_t long_bytes() { return std::int64_t{device::is_gpu() ? 32 : 4} << 20; }

std::vector<std::int64_t> pattern_of(int rank) {
  std::vector<std::int64_t> values(long_bytes() / sizeof(std::int64_t));
  std::iota(values.begin(), values.end(), std::int64_t{rank} << 32);
  return values;
}

}  // namespace

LinkProbe::LinkProbe(const TransportKind& kind, const Machine& machine, Checkpoint before_round)
    : machine_(machine),
      before_round_(std::move(before_round)),
      transport_(kind.create(machine.ranks, default_chunk_bytes)) {
  all_or_none(machine.ranks, [&] {
    buffers_.outgoing = device::upload(stream_, "messages", pattern_of(machine.ranks.rank()));
    buffers_.incoming = device::upload(stream_, "messages", pattern_of(-1));
  });
}

void LinkProbe::check_delivery() {
  const Communicator& ranks = machine_.ranks;
  const int next = (ranks.rank() + 1) % ranks.size();
  const int previous = (ranks.rank() + ranks.size() - 1) % ranks.size();
  buffers_.messages = {{.peer = next, .send_bytes = long_bytes()}};
  if (previous != next) buffers_.messages.push_back({.peer = previous});
  buffers_.messages.back().receive_bytes = long_bytes();
  const std::unique_ptr<Channel> channel = transport_->open(buffers_);
  channel->begin(stream_);
  channel->finish(stream_);
  all_or_none(ranks, [&] {
    const std::vector<std::int64_t> sent = pattern_of(previous);
    if (device::download(stream_, buffers_.incoming.data<std::int64_t>(), std::ssize(sent)) !=
        sent) {
      throw std::runtime_error(fmt::format("the wrong bytes came from rank {}", previous));
    }
  });
}

void LinkProbe::measure(std::vector<Link>& links) {
  const Communicator& ranks = machine_.ranks;
  const auto rounds = in_rounds(links, machine_.sites);
  const std::int64_t round_count = ranks.broadcast(std::ssize(rounds));
  for (std::int64_t round = 0; round < round_count; ++round) {
    before_round_();
    const std::vector<std::size_t> indices =
        ranks.is_root() ? rounds[round] : std::vector<std::size_t>{};
    std::vector<int> peers(machine_.sites.size(), -1);
    for (const std::size_t index : indices) {
      peers[links[index].rank] = links[index].peer;
      peers[links[index].peer] = links[index].rank;
    }
    const int peer = ranks.scatter(peers);
    const double own_short =
        seconds_with_peer(*transport_, stream_, buffers_, peer, short_message_bytes, 40, batches);
    const double own_long =
        seconds_with_peer(*transport_, stream_, buffers_, peer, long_bytes(), 2, batches);
    ranks.sleeping_barrier();
    const std::vector<double> short_seconds = ranks.gather(own_short);
    const std::vector<double> long_seconds = ranks.gather(own_long);
    for (const std::size_t index : indices) {
      Link& link = links[index];
      const double latency = std::max(short_seconds[link.rank], short_seconds[link.peer]);
      const double rate = static_cast<double>(long_bytes()) /
                          std::max(long_seconds[link.rank], long_seconds[link.peer]);
      double& minimum = link.latency_seconds.value;
      minimum = minimum > 0 ? std::min(minimum, latency) : latency;
      link.bytes_per_second.value = std::max(link.bytes_per_second.value, rate);
    }
  }
}

}  // namespace distbench
