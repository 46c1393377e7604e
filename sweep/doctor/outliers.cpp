#include "sweep/doctor/outliers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sweep/doctor/link_plan.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

// Healthy ranks differ by a few percent, and healthy links by more. A link that has lost half of
// its lanes must not pass.
constexpr double min_copy_share = 0.8;
constexpr double min_link_share = 0.7;
constexpr double max_latency_ratio = 2;
// Cores of one processor differ by less, and so do routes through a few more switches.
constexpr double min_latency_excess_seconds = 1e-6;
constexpr std::size_t max_named_links = 10;

using Kinds = std::map<std::string, std::vector<Reading*>>;

/// The better quartile, since one bad rank of four spoils half of the links.
void set_references(const Kinds& kinds, bool more_is_better) {
  for (auto [kind, readings] : kinds) {
    if (readings.size() < 2) continue;
    std::ranges::sort(readings, {}, [&](const Reading* reading) {
      return more_is_better ? -reading->value : reading->value;
    });
    const double reference = readings[(readings.size() - 1) / 4]->value;
    for (Reading* reading : readings) reading->reference = reference;
  }
}

/// Nodes of one model with as many ranks are alike.
std::vector<std::string> node_kinds(Sites sites) {
  std::map<int, int> ranks_on;
  for (const RankSite& site : sites) ++ranks_on[site.node];
  std::vector<std::string> kinds;
  for (const RankSite& site : sites) {
    kinds.push_back(fmt::format("{} {} {} {}", site.host.cpu_model, site.gpu.model, site.threads,
                                ranks_on[site.node]));
  }
  return kinds;
}

std::string rank_name(int rank, Sites sites) {
  return fmt::format("rank {} ({})", rank, sites[rank].host.name);
}

Check link_outlier(const Link& link, Sites sites) {
  std::vector<std::string> faults;
  if (const Reading& rate = link.bytes_per_second; rate.outlier) {
    faults.push_back(fmt::format("{} against {}", format_quantity(rate.value, "B/s"),
                                 format_quantity(*rate.reference, "B/s")));
  }
  if (const Reading& latency = link.latency_seconds; latency.outlier) {
    faults.push_back(fmt::format("{} against {}", format_seconds(latency.value),
                                 format_seconds(*latency.reference)));
  }
  return {
      "link", Check::Verdict::failed,
      fmt::format("{} to {} by {} is an outlier: {} for like links", rank_name(link.rank, sites),
                  rank_name(link.peer, sites), link.transport, join(faults, ", and "))};
}

struct Share {
  int outliers = 0;
  int links = 0;

  [[nodiscard]] bool is_to_blame() const { return outliers >= 2 && 4 * outliers >= 3 * links; }
};

std::vector<Check> common_causes(const std::vector<Link>& links, Sites sites) {
  // A rank's own links, and those of its node to other nodes, by transport.
  std::map<std::string, Share> shares;
  for (const Link& link : links) {
    const bool leaves_node = link.reach == between_nodes;
    for (const int rank : {link.rank, link.peer}) {
      std::vector<std::string> names{fmt::format("{} links of {} {}", link.transport,
                                                 rank_name(rank, sites),
                                                 leaves_node ? "to other nodes" : "on its node")};
      if (leaves_node) {
        names.push_back(
            fmt::format("{} links from {} to other nodes", link.transport, sites[rank].host.name));
      }
      for (const std::string& name : names) {
        ++shares[name].links;
        if (is_outlier(link)) ++shares[name].outliers;
      }
    }
  }
  std::vector<Check> checks;
  for (const auto& [name, share] : shares) {
    if (!share.is_to_blame()) continue;
    checks.push_back(
        {"link", Check::Verdict::failed,
         fmt::format("{} of the {} {} are outliers", share.outliers, share.links, name)});
  }
  return checks;
}

}  // namespace

void judge_copy(std::vector<Reading>& bytes_per_second, Sites sites) {
  const std::vector<std::string> nodes = node_kinds(sites);
  Kinds kinds;
  for (std::size_t rank = 0; rank < sites.size(); ++rank) {
    kinds[nodes[rank]].push_back(&bytes_per_second[rank]);
  }
  set_references(kinds, true);
  for (Reading& rate : bytes_per_second) {
    rate.outlier = rate.value < min_copy_share * rate.reference.value_or(0);
  }
}

void judge_links(std::vector<Link>& links, Sites sites, bool between_gpus) {
  const std::vector<std::string> nodes = node_kinds(sites);
  const std::vector<int> starts = node_starts(sites);
  const auto seat = [&](int rank) { return rank - std::ranges::upper_bound(starts, rank)[-1]; };
  // The same two seats on other nodes are the best likeness, so they have the last word.
  for (const bool by_seat : {false, true}) {
    Kinds latencies;
    Kinds rates;
    for (Link& link : links) {
      if (between_gpus && !by_seat && link.reach != between_nodes) continue;
      std::string kind =
          fmt::format("{} {} {}", link.reach, std::min(nodes[link.rank], nodes[link.peer]),
                      std::max(nodes[link.rank], nodes[link.peer]));
      if (by_seat) kind += fmt::format(" {} {}", seat(link.rank), seat(link.peer));
      latencies[kind].push_back(&link.latency_seconds);
      rates[kind].push_back(&link.bytes_per_second);
    }
    set_references(latencies, false);
    set_references(rates, true);
  }
  for (Link& link : links) {
    Reading& rate = link.bytes_per_second;
    rate.outlier = rate.value < min_link_share * rate.reference.value_or(0);
    Reading& latency = link.latency_seconds;
    const double usual = latency.reference.value_or(latency.value);
    latency.outlier =
        latency.value > std::max(max_latency_ratio * usual, usual + min_latency_excess_seconds);
  }
}

bool is_outlier(const Link& link) {
  return link.latency_seconds.outlier || link.bytes_per_second.outlier;
}

std::vector<Check> outlier_checks(const Findings& findings, Sites sites) {
  std::vector<Check> checks;
  for (int rank = 0; rank < std::ssize(findings.copy_bytes_per_second); ++rank) {
    const Reading& rate = findings.copy_bytes_per_second[rank];
    if (!rate.outlier) continue;
    checks.push_back({"copy", Check::Verdict::failed,
                      fmt::format("{} is an outlier: it copies at {}, against {} for like ranks",
                                  rank_name(rank, sites), format_quantity(rate.value, "B/s"),
                                  format_quantity(*rate.reference, "B/s"))});
  }
  std::ranges::copy(common_causes(findings.links, sites), std::back_inserter(checks));
  std::size_t outliers = 0;
  for (const Link& link : findings.links) {
    if (is_outlier(link) && ++outliers <= max_named_links)
      checks.push_back(link_outlier(link, sites));
  }
  if (outliers > max_named_links) {
    checks.push_back({"link", Check::Verdict::failed,
                      fmt::format("the CSV has all {} links that are outliers", outliers)});
  }
  return checks;
}

}  // namespace distbench
