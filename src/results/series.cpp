#include "results/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "results/command_lines.hpp"
#include "results/point_names.hpp"
#include "results/statistics.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

std::vector<std::string> marks_of(const std::vector<const Point*>& repeats) {
  constexpr std::array<std::pair<const char*, const char*>, 8> marks_by_warning{
      {{warning_code::shared_core, "shared core"},
       {warning_code::too_many_threads, "too many threads"},
       {warning_code::shared_gpu, "shared GPU"},
       {warning_code::disturbed, warning_code::disturbed},
       {warning_code::work_between_steps, "work between steps"},
       {warning_code::emulated, "emulated"},
       {warning_code::profiled, "profiled"},
       {warning_code::debug_build, "debug build"}}};
  std::vector<std::string> marks;
  for (const auto& pair : marks_by_warning) {
    const auto warned = [&](const Point* point) { return has_warning(*point, pair.first); };
    if (std::ranges::any_of(repeats, warned)) marks.emplace_back(pair.second);
  }
  return marks;
}

SeriesPoint pool_repeats(std::vector<const ScaledPoint*> repeats, const Results& results) {
  // A record that was never completed stands in only until there is a whole one.
  const auto is_partial = [](const ScaledPoint* repeat) { return is_provisional(*repeat->point); };
  if (!std::ranges::all_of(repeats, is_partial)) std::erase_if(repeats, is_partial);
  SeriesPoint pooled;
  for (const ScaledPoint* repeat : repeats) {
    pooled.stored.push_back(repeat->point);
    pooled.repeats.push_back(estimate_of(*repeat->metrics.step_seconds));
  }
  pooled.seconds = pool(pooled.repeats);
  pooled.marks = marks_of(pooled.stored);

  const auto middle = repeats.begin() + (std::ssize(repeats) - 1) / 2;
  std::ranges::nth_element(repeats, middle, {}, [](const ScaledPoint* repeat) {
    return repeat->metrics.step_seconds->median;
  });
  const Point& typical = *(*middle)->point;
  pooled.typical = &typical;
  pooled.metrics = (*middle)->metrics;
  pooled.ranks = typical.key.ranks;
  pooled.nodes = typical.nodes;
  if (const auto found = results.launches.find(typical.launch_id);
      found != results.launches.end()) {
    pooled.launch = &found->second;
  }
  if (const double cells = active_cells(typical); cells > 0) {
    pooled.work_per_rank = cells / static_cast<double>(pooled.ranks);
  }
  return pooled;
}

/// The one definition of efficiency and speed-up, in that order, from the baseline's time over the
/// point's.
std::pair<Estimate, Estimate> scaling_of(const Estimate& time_ratio, std::int64_t ranks,
                                         const Series& series) {
  const double growth =
      static_cast<double>(ranks) / static_cast<double>(series.points.front().ranks);
  if (series.key.is_weak()) return {time_ratio, scaled(time_ratio, growth)};
  return {ratio(time_ratio, {growth, Interval{growth, growth}}), time_ratio};
}

bool can_be_baseline(const SeriesPoint& point) {
  return point.typical == nullptr || is_comparable(point.metrics);
}

void pool_layouts(Series& series, const Results& results) {
  std::map<std::pair<Layout, bool>, std::vector<const ScaledPoint*>> repeats;
  for (const ScaledPoint& stored : series.measured) {
    if (stored.metrics.step_seconds) {
      repeats[{stored.point->key, is_crowded(*stored.point)}].push_back(&stored);
    } else {
      series.rejected.push_back(stored.point);
    }
  }
  for (const auto& [layout, some] : repeats) series.others.push_back(pool_repeats(some, results));
  choose_fastest(series);
}

void scale_each_launch(Series& series) {
  if (!series.scales()) return;
  const SeriesPoint& baseline = series.points.front();
  std::map<std::string, double> own_baselines;
  for (const auto& [point, metrics, efficiency, speedup] : series.measured) {
    if (!is_comparable(metrics) || point->key.ranks != baseline.ranks) continue;
    const double seconds = metrics.step_seconds->median;
    double& fastest = own_baselines.try_emplace(point->launch_id, seconds).first->second;
    fastest = std::min(fastest, seconds);
  }
  for (auto& [point, metrics, efficiency, speedup] : series.measured) {
    if (!is_comparable(metrics)) continue;
    const double seconds =
        own_baselines.try_emplace(point->launch_id, baseline.seconds.value).first->second;
    const auto scaling =
        scaling_of({seconds / metrics.step_seconds->median}, point->key.ranks, series);
    efficiency = scaling.first.value;
    speedup = scaling.second.value;
  }
}

}  // namespace

std::optional<double> own_seconds_of(const SeriesPoint& point) {
  std::vector<double> seconds;
  for (const Point* launch : point.stored) {
    if (launch->own_seconds) seconds.push_back(*launch->own_seconds);
  }
  return seconds.empty() ? std::nullopt : std::optional(median(seconds));
}

double Series::ideal_seconds(double ranks) const {
  const SeriesPoint& baseline = points.front();
  return baseline.seconds.value * (key.is_weak() ? 1 : static_cast<double>(baseline.ranks) / ranks);
}

std::string Series::count(std::int64_t ranks) const {
  return fmt::format("{} {}{}", format_count(ranks), noun, ranks == 1 ? "" : "s");
}

std::vector<const SeriesPoint*> Series::all_points() const {
  std::vector<const SeriesPoint*> all;
  for (const auto* some : {&points, &others}) {
    for (const SeriesPoint& point : *some) all.push_back(&point);
  }
  std::ranges::stable_sort(all, {}, &SeriesPoint::ranks);
  return all;
}

std::int64_t fullest_node(const Series& series) {
  std::int64_t maximum = 0;
  for (const SeriesPoint& point : series.points) {
    if (point.nodes == 0) continue;
    maximum = std::max(maximum, point.typical != nullptr ? point.typical->key.ranks_per_node
                                                         : (point.ranks - 1) / point.nodes + 1);
  }
  return maximum;
}

const SeriesPoint* thinly_spread_point(const Series& series) {
  const std::int64_t full = fullest_node(series);
  const auto thin =
      std::find_if(series.points.rbegin(), series.points.rend(), [&](const SeriesPoint& point) {
        return full > 0 && (point.nodes - 1) * full >= point.ranks;
      });
  return thin == series.points.rend() ? nullptr : &*thin;
}

void choose_fastest(Series& series) {
  std::vector<SeriesPoint> pooled = std::exchange(series.others, {});
  std::ranges::stable_sort(pooled, {}, [](const SeriesPoint& point) {
    // A disturbance only slows, so a point that is the fastest in spite of one still counts.
    const bool is_doubtful =
        std::ssize(point.marks) > std::ranges::count(point.marks, warning_code::disturbed);
    return std::tuple(point.ranks, is_doubtful, point.seconds.value);
  });
  for (SeriesPoint& point : pooled) {
    const bool fastest = series.points.empty() || series.points.back().ranks != point.ranks;
    (fastest && can_be_baseline(point) ? series.points : series.others).push_back(std::move(point));
  }
  if (!series.scales()) return;
  const SeriesPoint& baseline = series.points.front();
  for (auto* points : {&series.points, &series.others}) {
    for (SeriesPoint& point : *points) {
      if (!can_be_baseline(point)) continue;
      std::tie(point.efficiency, point.speedup) =
          scaling_of(&point == &baseline ? Estimate{1} : ratio(baseline.seconds, point.seconds),
                     point.ranks, series);
    }
  }
}

std::vector<Series> series_of(const Results& results) {
  std::vector<Series> all;
  std::map<std::tuple<PointKey, std::string, std::string, std::string>, std::size_t> positions;
  for (const Point& point : results.points) {
    PointKey key = as_planned(point.key);
    static_cast<Layout&>(key) = {};
    // An injected slowdown never pools, so each such launch is a series of its own.
    const std::string slowed_launch = point.injected_slowdown.empty() ? "" : point.launch_id;
    const auto [entry, added] =
        positions.try_emplace({key, build_of(point, results),
                               fact_of(results, point.launch_id, arguments_fact), slowed_launch},
                              all.size());
    if (added) all.push_back({.key = key});
    all[entry->second].measured.push_back({.point = &point, .metrics = metrics_of(point)});
  }
  for (Series& series : all) {
    std::ranges::stable_sort(series.measured, {},
                             [](const ScaledPoint& stored) { return stored.point->key.ranks; });
    series.title = title_of(*series.measured.front().point);
    pool_layouts(series, results);
    scale_each_launch(series);
    series.differing_commands = compare_command_lines(series, results);
  }
  return all;
}

}  // namespace distbench
