#include "sweep/doctor/link_plan.hpp"

#include <algorithm>

namespace distbench {
namespace {

std::string reach_on_node(const HostDescription& one, const HostDescription& other) {
  if (one.caches.size() == 1 && one.caches == other.caches) return "same cache";
  if (one.sockets.size() != 1 || other.sockets.size() != 1) return "same node";
  return one.sockets == other.sockets ? "same socket" : "between sockets";
}

}  // namespace

std::vector<int> node_starts(Sites sites) {
  std::vector<int> starts;
  for (int rank = 0; rank < std::ssize(sites); ++rank) {
    if (rank == 0 || sites[rank].node != sites[rank - 1].node) starts.push_back(rank);
  }
  starts.push_back(static_cast<int>(sites.size()));
  return starts;
}

std::vector<Link> plan_links(Sites sites, const std::string& transport) {
  const std::vector<int> starts = node_starts(sites);
  const std::size_t nodes = starts.size() - 1;
  std::vector<Link> links;
  for (std::size_t node = 0; node < nodes; ++node) {
    for (int rank = starts[node]; rank < starts[node + 1]; ++rank) {
      for (int peer = rank + 1; peer < starts[node + 1]; ++peer) {
        links.push_back({rank, peer, transport, reach_on_node(sites[rank].host, sites[peer].host)});
      }
    }
  }
  const std::size_t neighbours = nodes > 2 ? nodes : nodes - 1;
  for (std::size_t node = 0; node < neighbours; ++node) {
    const std::size_t next = (node + 1) % nodes;
    const int here = starts[node + 1] - starts[node];
    const int there = starts[next + 1] - starts[next];
    for (int index = 0; index < std::max(here, there); ++index) {
      const int one = starts[node] + index % here;
      const int other = starts[next] + index % there;
      links.push_back({std::min(one, other), std::max(one, other), transport, between_nodes});
    }
  }
  return links;
}

std::vector<std::vector<std::size_t>> in_rounds(const std::vector<Link>& links, Sites sites) {
  struct NodeSchedule {
    std::set<std::size_t> busy;
    std::size_t first_free = 0;
  };
  std::map<int, NodeSchedule> schedules;
  std::vector<std::vector<std::size_t>> rounds;
  for (std::size_t index = 0; index < links.size(); ++index) {
    NodeSchedule& one = schedules[sites[links[index].rank].node];
    NodeSchedule& other = schedules[sites[links[index].peer].node];
    std::size_t round = std::max(one.first_free, other.first_free);
    while (one.busy.contains(round) || other.busy.contains(round)) ++round;
    for (NodeSchedule* schedule : {&one, &other}) {
      schedule->busy.insert(round);
      while (schedule->busy.erase(schedule->first_free) > 0) ++schedule->first_free;
    }
    if (round >= rounds.size()) rounds.resize(round + 1);
    rounds[round].push_back(index);
  }
  return rounds;
}

}  // namespace distbench
