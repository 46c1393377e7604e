#include "analysis/causes/slow_link.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/causes/slow_ranks.hpp"
#include "results/statistics.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

// Routes through one more switch are slower too, but not by this factor.
constexpr double slow_link_factor = 2;

/// The better of a node's two links, since the other may be a neighbour's fault.
struct NodeLink {
  double latency_seconds = 0;
  double seconds_per_byte = 0;
};

NodeLink link_of(const NodeLinks& links, std::size_t node) {
  const std::size_t before = (node + links.first_rank.size() - 1) % links.first_rank.size();
  return {std::min(links.latency_seconds[node], links.latency_seconds[before]),
          1 / std::max(links.bytes_per_second[node], links.bytes_per_second[before])};
}

/// What each node sends to others in a step.
std::vector<double> bytes_leaving(const NodeLinks& links, const Traffic& traffic) {
  const auto node_of = [&](std::int64_t rank) {
    return std::max<std::ptrdiff_t>(
        0, std::ranges::upper_bound(links.first_rank, rank) - links.first_rank.begin() - 1);
  };
  std::vector<double> bytes(links.first_rank.size());
  for (std::size_t pair = 0; pair < traffic.sender.size(); ++pair) {
    const std::ptrdiff_t node = node_of(traffic.sender[pair]);
    if (node != node_of(traffic.receiver[pair])) bytes[node] += traffic.bytes[pair];
  }
  return bytes;
}

}  // namespace

void blame_slow_link(Diagnosis& diagnosis, const LossAtScale& at, RegionKind kind) {
  const Evidence& evidence = at.stored.evidence;
  if (!evidence.node_links || evidence.node_links->first_rank.size() < 3) return;
  const NodeLinks& links = *evidence.node_links;
  const std::vector<double> bytes = bytes_leaving(
      links, kind == RegionKind::reduce ? Traffic{} : evidence.traffic.value_or(Traffic{}));
  std::vector<double> latencies;
  std::vector<double> paces;
  for (std::size_t node = 0; node < bytes.size(); ++node) {
    latencies.push_back(link_of(links, node).latency_seconds);
    paces.push_back(link_of(links, node).seconds_per_byte);
  }
  const NodeLink usual{median(latencies), median(paces)};
  const double rounds = evidence.messages_alone(kind).value_or(MessagesAlone{}).exchanges;

  std::vector<std::string> hosts;
  std::string figures;
  for (std::size_t node = 0; node < bytes.size(); ++node) {
    const auto excess = [](double own, double others) {
      return own >= slow_link_factor * others ? own - others : 0;
    };
    const double by_latency = rounds * excess(latencies[node], usual.latency_seconds);
    const double by_bytes = bytes[node] * excess(paces[node], usual.seconds_per_byte);
    if (by_latency + by_bytes < at.loss[cause_in(kind)] / 3) continue;
    hosts.push_back(host_of(at.point, links.first_rank[node]));
    figures =
        by_bytes > by_latency
            ? fmt::format("it carries {} where the others' carry {}, and the node sends {} a step",
                          format_quantity(1 / paces[node], "B/s"),
                          format_quantity(1 / usual.seconds_per_byte, "B/s"),
                          format_bytes(bytes[node]))
            : fmt::format("a short message takes {} over it, and {} over the others'",
                          format_seconds(latencies[node]), format_seconds(usual.latency_seconds));
  }
  if (hosts.size() == 1) {
    diagnosis.host = hosts.front();
    diagnosis.sentences.push_back(
        fmt::format("The link of node {} is slow: {}.", hosts.front(), figures));
  } else if (!hosts.empty()) {
    constexpr std::size_t max_listed = 5;
    const std::size_t count = hosts.size();
    hosts.resize(std::min(count, max_listed));
    diagnosis.sentences.push_back(fmt::format(
        "{} nodes have links at least {:g} times slower than the others', {}: {}.", count,
        slow_link_factor, count > max_listed ? "among them" : "namely", join(hosts, ", ")));
  }
}

}  // namespace distbench
