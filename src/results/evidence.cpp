#include "results/evidence.hpp"

#include <algorithm>

namespace distbench {
namespace {

/// In the order of RegionKind.
constexpr std::array<std::string_view, region_kinds.size()> kind_names{
    "compute", "halo", "transpose", "reduce", "io", "other"};

std::array<std::pair<double, const char*>, 4> losses_of(const Disturbance& all, std::size_t rank) {
  return {{{all.process_share.empty() ? 0 : all.process_share[rank], "another process"},
           {all.hypervisor_share[rank], "the hypervisor"},
           {all.quota_share[rank], "a CPU quota"},
           {all.gpu_clock_share[rank], "a throttled GPU clock"}}};
}

}  // namespace

std::string_view name_of(RegionKind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::string path_of(RegionKind kind) { return "step/" + std::string(name_of(kind)); }

RegionKind kind_of(std::string_view path) {
  path.remove_prefix(path.find('/') + 1);
  const auto known = std::ranges::find(kind_names, path.substr(0, path.find('/')));
  return known == kind_names.end() ? RegionKind::other
                                   : static_cast<RegionKind>(known - kind_names.begin());
}

std::vector<double> Timeline::by_rank(std::size_t column, bool (*counts)(RegionKind)) const {
  std::vector<double> totals(ranks());
  for (std::size_t region = 0; region < regions.size(); ++region) {
    if (!counts(kind_of(regions[region]))) continue;
    for (std::size_t rank = 0; rank < totals.size(); ++rank)
      totals[rank] += at(region, rank, column);
  }
  return totals;
}

double Waiting::transfer_in(RegionKind kind) const {
  return transfer_seconds.at(std::ranges::find(communication_kinds, kind) -
                             communication_kinds.begin());
}

std::optional<MessagesAlone> Evidence::messages_alone(RegionKind kind) const {
  if (!message_times) return std::nullopt;
  const MessageTimes& times = *message_times;
  const std::size_t row = std::ranges::find(times.regions, path_of(kind)) - times.regions.begin();
  if (row == times.regions.size()) return std::nullopt;
  return MessagesAlone{times.exchanges[row], times.seconds[row], times.latency_seconds[row]};
}

double Disturbance::share(std::size_t rank) const {
  double total = 0;
  for (const auto& [part, source] : losses_of(*this, rank)) total += part;
  return std::min(total, 1.0);
}

std::size_t Disturbance::worst_rank() const {
  std::size_t worst = 0;
  for (std::size_t rank = 1; rank < hypervisor_share.size(); ++rank) {
    if (share(rank) > share(worst)) worst = rank;
  }
  return worst;
}

const char* Disturbance::source(std::size_t rank) const {
  return std::ranges::max(losses_of(*this, rank), {}, &std::pair<double, const char*>::first)
      .second;
}

}  // namespace distbench
