#include "results/metrics.hpp"

#include <algorithm>
#include <numeric>

#include "results/statistics.hpp"

namespace distbench {
namespace {

std::optional<double> halo_share(const Point& point) {
  const Timing* step = find_region(point, region_name::step);
  const Timing* halo = find_region(point, region_name::halo);
  if (step == nullptr || halo == nullptr || sum(step->rank_seconds) <= 0) return std::nullopt;
  return sum(halo->rank_seconds) / sum(step->rank_seconds);
}

void add_exchange_metrics(Metrics& metrics, const Point& point, double step_seconds) {
  const Timing* exposed = find_region(point, region_name::halo);
  if (exposed == nullptr || sum(point.rank_exchange_alone_seconds) <= 0) return;
  const double alone = mean(point.rank_exchange_alone_seconds);
  const double sent = sum(point.rank_sent_bytes);
  const bool computes = metrics.cells_per_second.has_value();
  metrics.exchange_alone_seconds = alone;
  // Beside compute, waits for slower ranks and cold caches can make it longer than alone.
  if (computes && point.key.overlap == true && sent > 0) {
    metrics.hidden_seconds = std::max(0.0, alone - mean(exposed->rank_seconds));
  }
  metrics.sent_bytes = sent;
  if (sent > 0) metrics.sent_bytes_per_second = sent / (computes ? alone : step_seconds);
}

}  // namespace

std::size_t critical_rank(const Point& point) {
  const Timing* region = find_region(point, region_name::compute);
  if (region == nullptr || sum(region->rank_seconds) == 0)
    region = find_region(point, region_name::step);
  return region == nullptr ? 0 : spread_over_ranks(region->rank_seconds).slowest_rank;
}

const Point& median_point(std::vector<const Point*> repeats) {
  const auto middle = repeats.begin() + (std::ssize(repeats) - 1) / 2;
  std::ranges::nth_element(repeats, middle, {},
                           [](const Point* repeat) { return median(repeat->samples); });
  return **middle;
}

const Timing* find_region(const Point& point, std::string_view name) {
  const auto found = std::ranges::find(point.regions, name, &Timing::name);
  return found == point.regions.end() ? nullptr : &*found;
}

std::vector<double> rank_seconds_in(const Point& point, RegionKind kind) {
  const Timing* region =
      find_region(point, kind == RegionKind::other ? region_name::step : path_of(kind));
  if (region == nullptr) return std::vector<double>(point.key.ranks);
  std::vector<double> seconds = region->rank_seconds;
  if (kind != RegionKind::other) return seconds;
  for (const RegionKind marked : region_kinds) {
    if (marked == RegionKind::other) continue;
    std::ranges::transform(seconds, rank_seconds_in(point, marked), seconds.begin(),
                           [](double rest, double part) { return std::max(0.0, rest - part); });
  }
  return seconds;
}

std::vector<double> rank_working_seconds(const Point& point) {
  std::vector<double> seconds(point.key.ranks);
  for (const RegionKind kind : region_kinds) {
    if (is_communication(kind)) continue;
    std::ranges::transform(seconds, rank_seconds_in(point, kind), seconds.begin(), std::plus());
  }
  return seconds;
}

std::vector<double> of_stepping_ranks(const Point& point, std::span<const double> by_rank) {
  const Timing* step = find_region(point, region_name::step);
  std::vector<double> values;
  values.reserve(by_rank.size());
  for (std::size_t rank = 0; step != nullptr && rank < by_rank.size(); ++rank) {
    if (step->rank_seconds[rank] > 0) values.push_back(by_rank[rank]);
  }
  if (values.empty()) values.assign(by_rank.begin(), by_rank.end());
  return values;
}

double stepping_mean(const Point& point, std::span<const double> by_rank) {
  return spread_over_ranks(of_stepping_ranks(point, by_rank)).mean;
}

double imbalance_seconds(const Point& point) {
  const RankSpread working =
      spread_over_ranks(of_stepping_ranks(point, rank_working_seconds(point)));
  const double steady = working.max - working.mean;
  const Timing* step = find_region(point, region_name::step);
  const std::optional<Waiting>& waiting = point.evidence.waiting;
  if (step == nullptr || !waiting) return steady;
  const double beyond_transfer =
      std::ranges::max(step->rank_seconds) - working.mean - sum(waiting->transfer_seconds);
  return std::max(steady, std::min(sum(waiting->late_seconds), beyond_transfer));
}

bool is_comparable(const Metrics& metrics) {
  return metrics.step_seconds &&
         (metrics.cells_per_second || metrics.sent_bytes != 0 || !metrics.exchange_alone_seconds);
}

double active_cells(const Point& point) {
  return std::accumulate(point.rank_cells.begin(), point.rank_cells.end(), 0.0);
}

std::vector<double> compute_seconds_per_cell(const Point& point) {
  const Timing* compute = find_region(point, region_name::compute);
  if (compute == nullptr || point.rank_cells.empty()) return {};
  std::vector<double> cell_seconds = compute->rank_seconds;
  for (std::size_t rank = 0; rank < cell_seconds.size(); ++rank) {
    const auto cells = static_cast<double>(point.rank_cells.at(rank));
    cell_seconds[rank] = cells > 0 ? cell_seconds[rank] / cells : 0;
  }
  return cell_seconds;
}

Roofline roofline_of(const Timing& kernel, const Metrics& metrics) {
  const auto& [cells, bytes, operations] = kernel.work;
  const double seconds = mean(kernel.rank_seconds);
  if (cells <= 0 || bytes <= 0 || seconds <= 0) return {};
  Roofline roofline{bytes / cells, operations / cells, cells / seconds};
  if (const auto copy = metrics.copy_bytes_per_second)
    roofline.copy_share = bytes / seconds / *copy;
  if (const auto fma = metrics.fma_operations_per_second) {
    roofline.fma_share = operations / seconds / *fma;
  }
  return roofline;
}

Metrics metrics_of(const Point& point) {
  Metrics metrics;
  if (point.status != Status::ok || point.samples.empty()) return metrics;

  const MedianEstimate step = estimate_median(point.samples);
  metrics.step_seconds = step;
  const double cells = active_cells(point);
  const double bytes_per_second = cells * point.bytes_per_cell / step.median;
  if (cells > 0) metrics.cells_per_second = cells / step.median;
  if (bytes_per_second > 0) metrics.bytes_per_second = bytes_per_second;

  if (const double copy = sum(point.rank_copy_bytes_per_second); copy > 0) {
    metrics.copy_bytes_per_second = copy;
    if (bytes_per_second > 0) metrics.copy_share = bytes_per_second / copy;
  }
  if (!point.snapshots.seconds.empty()) {
    metrics.io_bytes_per_second =
        static_cast<double>(point.snapshots.bytes) / median(point.snapshots.seconds);
  }
  if (point.simulated_seconds_per_step) {
    metrics.simulated_years_per_day =
        *point.simulated_seconds_per_step / step.median / days_per_year;
  }
  if (const double fma = sum(point.rank_fma_operations_per_second); fma > 0) {
    metrics.fma_operations_per_second = fma;
  }
  add_exchange_metrics(metrics, point, step.median);
  if (point.key.source == Source::intercepted && !point.rank_sent_bytes.empty()) {
    metrics.sent_bytes = sum(point.rank_sent_bytes);
  }
  metrics.halo_share = halo_share(point);
  if (const std::vector<double> seconds = compute_seconds_per_cell(point); !seconds.empty()) {
    metrics.slowest_rank = spread_over_ranks(seconds).slowest_rank;
  }
  return metrics;
}

}  // namespace distbench
