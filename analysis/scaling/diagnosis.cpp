#include "analysis/scaling/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results/statistics.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

// The ceiling's own measurements differ by about this much.
constexpr double ceiling_noise = 0.05;
// Kernels that need less of the copy ceiling than this are not bound by it.
constexpr double min_bandwidth_used = 0.25;

/// "rank 3 (host node2, GPU GPU-1a2b)".
std::string describe_rank(const SeriesPoint& point, std::size_t rank) {
  std::vector<std::string> facts;
  const auto add = [&](const char* what, const std::vector<std::string>& values) {
    if (rank >= values.size() || values[rank].empty()) return;
    // NVIDIA's UUIDs say what they are.
    facts.push_back(values[rank].starts_with("GPU-") ? values[rank] : what + values[rank]);
  };
  if (point.launch != nullptr) {
    add("host ", point.launch->placement.host);
    add("GPU ", point.launch->placement.gpu_uuid);
  }
  return fmt::format(fmt::runtime(facts.empty() ? "rank {}" : "rank {} ({})"), rank,
                     join(facts, ", "));
}

struct Outlier {
  std::size_t rank = 0;
  /// Over the median of the other ranks that have a value.
  double excess = 0;
  std::int64_t others_past_threshold = 0;
};

std::optional<Outlier> find_outlier(const std::vector<double>& values) {
  const std::size_t rank = std::ranges::max_element(values) - values.begin();
  std::vector<double> others = values;
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(rank));
  std::erase(others, 0.0);
  if (others.empty()) return std::nullopt;
  const double usual = median(others);
  const auto past = [&](double value) { return value >= usual * (1 + blame_threshold); };
  if (!past(values[rank])) return std::nullopt;
  return Outlier{rank, values[rank] / usual - 1, std::ranges::count_if(others, past)};
}

std::string and_others(const Outlier& outlier) {
  const std::int64_t others = outlier.others_past_threshold;
  if (others == 0) return {};
  return fmt::format(", and {} {} also past the threshold of {:.0f}%", counted(others, "other"),
                     others == 1 ? "is" : "are", 100 * blame_threshold);
}

/// The kernel whose cells grew faster than the grid's, if that cost half of the slower compute.
std::optional<std::string> explain_repeated_work(const SeriesPoint& point, const Series& series) {
  const Point* here = point.typical;
  const Point* baseline = series.points.front().typical;
  const std::optional<TimeSplit> loss = split_loss(point, series);
  if (!loss || active_cells(*baseline) <= 0) return std::nullopt;
  for (const Timing& kernel : here->kernels) {
    // These two kinds run outside step/compute.
    if (kernel.name.starts_with("halo_") || kernel.name.starts_with("transpose_")) continue;
    const auto before = std::ranges::find(baseline->kernels, kernel.name, &Timing::name);
    if (before == baseline->kernels.end() || before->work.cells <= 0) continue;
    const double ideal = before->work.cells * active_cells(*here) / active_cells(*baseline);
    if (kernel.work.cells <= ideal) continue;
    const double seconds = mean(kernel.rank_seconds) * (1 - ideal / kernel.work.cells);
    if (seconds < (*loss)[Cause::compute] / 2) continue;
    return fmt::format(
        "The ranks repeat each other's work: {} covers {} more cells than it should, which takes "
        "{}.",
        kernel.name, format_percent(kernel.work.cells / ideal - 1), format_seconds(seconds));
  }
  return std::nullopt;
}

std::string explain_compute(const SeriesPoint& point, const Series& series) {
  const SeriesPoint& baseline = series.points.front();
  const auto shared = std::ranges::find_if(
      point.marks, [](const std::string& mark) { return mark.starts_with("shared"); });
  if (shared != point.marks.end()) {
    return fmt::format("The ranks took turns on a {}.", *shared);
  }
  if (const auto repeated = explain_repeated_work(point, series)) return *repeated;
  const std::optional<PopMetrics> pop = pop_metrics(point, series);
  const std::optional<double> ceiling = copy_ceiling_share(point, series);
  if (!pop) return {};

  // Speed per cell, so that more cells are not taken for slower ones.
  const double ideal_cells = series.ideal_seconds(static_cast<double>(point.ranks)) /
                             baseline.seconds.value * baseline.work_per_rank.value_or(0);
  const double more_cells = ideal_cells > 0 ? point.work_per_rank.value_or(0) / ideal_cells : 1;
  const double speed = pop->computation_scaling * more_cells;
  if (more_cells > 1 && more_cells * speed > 1) {
    return fmt::format("Each rank has {} more cells than it should.",
                       format_percent(more_cells - 1));
  }
  const std::string slower = fmt::format("Each rank's speed fell by {}", format_percent(1 - speed));
  if (!ceiling) return slower + ".";
  const double fall = 1 - *ceiling;
  const bool in_step = fall >= (1 - speed) / 2;
  if (!in_step && fall < ceiling_noise) {
    return slower + ", but its copy ceiling held, so memory bandwidth is not to blame.";
  }
  const double used =
      point.metrics.copy_share.value_or(1) / (pop->load_balance * pop->communication_efficiency);
  std::string meaning = "which means memory contention";
  if (!in_step) meaning = "so memory contention explains only part";
  if (fall < ceiling_noise) meaning = "which hints at memory contention, but may be noise";
  if (used < min_bandwidth_used) {
    meaning = fmt::format("but the kernels need only {} of it, so the cause may lie elsewhere",
                          format_percent(used));
  }
  return fmt::format("{}, and its copy ceiling by {}, {}.", slower, format_percent(fall), meaning);
}

/// Whether the halo's time has stopped following its bytes, from the point before to this one.
std::string explain_halo(const SeriesPoint& point, const Series& series) {
  const auto at = std::ranges::find(series.points, point.ranks, &SeriesPoint::ranks);
  if (at == series.points.begin()) return {};
  const SeriesPoint& before = at[-1];
  const auto bytes_per_rank = [](const SeriesPoint& some) {
    return some.metrics.sent_bytes.value_or(0) / static_cast<double>(some.ranks);
  };
  const std::optional<TimeSplit> split = split_step(point);
  const std::optional<TimeSplit> split_before = split_step(before);
  if (!split || !split_before || bytes_per_rank(before) <= 0) return {};
  const double bytes = bytes_per_rank(point) / bytes_per_rank(before);
  const double seconds = (*split)[Cause::halo] / (*split_before)[Cause::halo];
  const bool level = seconds > std::cbrt(bytes) && seconds < 1.25;
  if (bytes > 0.8 || !level) return {};
  return fmt::format(
      "Each rank sends {} less than at {}, but the exchange still takes {}, which points to a "
      "latency floor.",
      format_percent(1 - bytes), series.count(before.ranks), format_seconds((*split)[Cause::halo]));
}

}  // namespace

std::optional<std::string> blame_rank(const SeriesPoint& point) {
  if (point.typical == nullptr) return std::nullopt;
  const std::vector<double> cell_seconds = compute_seconds_per_cell(*point.typical);
  if (cell_seconds.empty()) return std::nullopt;
  const std::vector<std::int64_t>& rank_cells = point.typical->rank_cells;
  const std::vector<double> cells(rank_cells.begin(), rank_cells.end());

  // A rank that is slow for its few cells, but finishes early, holds no one up.
  const std::vector<double>& seconds =
      find_region(*point.typical, region_name::compute)->rank_seconds;
  if (const auto slow = find_outlier(cell_seconds); slow && seconds[slow->rank] > mean(seconds)) {
    const Triple& size = point.typical->global_size;
    const bool has_land = sum(cells) < static_cast<double>(size[0] * size[1] * size[2]);
    return fmt::format("The slowest is {}, at {} more compute time per cell than the others{}.{}",
                       describe_rank(point, slow->rank), format_percent(slow->excess),
                       and_others(*slow),
                       has_land ? " Inactive cells, such as land, take some time too, so its "
                                  "hardware need not be at fault."
                                : "");
  }
  const std::size_t fullest = std::ranges::max_element(cells) - cells.begin();
  if (const double excess = cells[fullest] / mean(cells) - 1; excess >= blame_threshold) {
    return fmt::format("The partition is uneven: {} has {} more cells than the mean.",
                       describe_rank(point, fullest), format_percent(excess));
  }
  return std::nullopt;
}

std::optional<double> copy_ceiling_share(const SeriesPoint& point, const Series& series) {
  const SeriesPoint& baseline = series.points.front();
  const std::optional<double> here = point.metrics.copy_bytes_per_second;
  const std::optional<double> there = baseline.metrics.copy_bytes_per_second;
  if (!here || !there) return std::nullopt;
  return *here / *there * static_cast<double>(baseline.ranks) / static_cast<double>(point.ranks);
}

std::string explain(Cause cause, const SeriesPoint& point, const Series& series) {
  if (cause == Cause::compute) return explain_compute(point, series);
  if (cause == Cause::halo) return explain_halo(point, series);
  if (cause != Cause::imbalance) return {};
  return blame_rank(point).value_or(
      fmt::format("No one rank is past the threshold of {:.0f}%.", 100 * blame_threshold));
}

}  // namespace distbench
