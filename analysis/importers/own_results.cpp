#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/history/stored_key.hpp"
#include "analysis/importers/importers.hpp"
#include "results/point_names.hpp"
#include "results/series.hpp"
#include "results/startup.hpp"
#include "results/statistics.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

constexpr std::size_t tracked_kernels = 8;

std::vector<Part> parts_of(const Series& series, const ScaledPoint& scaled, Run& run) {
  const Point& point = *scaled.point;
  std::vector<Part> parts;
  if (scaled.efficiency) {
    parts.push_back(
        run.part(fmt::format("{}{}", efficiency_part, counted(*series.baseline_ranks(), "rank")),
                 *scaled.efficiency));
  }
  if (const auto ceiling = scaled.metrics.copy_bytes_per_second) {
    parts.push_back(run.part(ceiling_part, *ceiling));
  }
  const std::size_t rank = critical_rank(point);
  const auto add = [&](std::string_view prefix, const Timing& timing, double seconds) {
    parts.push_back(run.part(fmt::format("{}{}", prefix, timing.name), seconds));
  };
  for (const Timing& region : point.regions) {
    if (region.name == region_name::step) continue;
    if (region.name.starts_with(startup_prefix) && filled_a_cache(point)) continue;
    add(region_part, region,
        region.name.starts_with("step/") ? region.rank_seconds.at(rank)
                                         : std::ranges::max(region.rank_seconds));
  }
  std::vector<Timing> kernels = point.kernels;
  std::ranges::stable_sort(kernels, std::greater(),
                           [&](const Timing& kernel) { return kernel.rank_seconds.at(rank); });
  kernels.resize(std::min(kernels.size(), tracked_kernels));
  for (const Timing& kernel : kernels) add(kernel_part, kernel, kernel.rank_seconds.at(rank));
  return parts;
}

Measurement measurement_of(const Series& series, const ScaledPoint& scaled, Run& run) {
  const Point& point = *scaled.point;
  Measurement measurement{.metric = metric_of(point.key),
                          .status = point.status,
                          .note = point.reason,
                          .injected_slowdown = point.injected_slowdown};
  if (has_warning(point, warning_code::snapshot_failed)) run.status = RunStatus::failed;
  if (point.status != Status::ok) return measurement;
  measurement.value = scaled.metrics.step_seconds.value().median;
  measurement.parts = parts_of(series, scaled, run);
  std::vector<std::string> codes;
  codes.reserve(point.warnings.size());
  for (const Warning& warning : point.warnings) codes.push_back(warning.code);
  if (!is_comparable(scaled.metrics)) codes.emplace_back(no_messages_code);
  measurement.note = join(codes, " ");
  return measurement;
}

/// A launch's repeats share its luck, so they must not confirm each other. Their median stands.
bool stands_for_its_repeats(const Point& point, const Series& series) {
  if (point.status != Status::ok) return true;
  std::vector<const Point*> repeats;
  for (const ScaledPoint& scaled : series.measured) {
    const Point& other = *scaled.point;
    if (other.launch_id == point.launch_id && other.key == point.key &&
        other.status == Status::ok && !is_provisional(other)) {
      repeats.push_back(&other);
    }
  }
  return &median_point(repeats) == &point;
}

/// A history knows a series by its key alone, and would take these for repeats.
void refuse_mixed_arguments(const std::vector<Series>& all_series, const Results& results) {
  std::map<PointKey, std::string> seen;
  for (const Series& series : all_series) {
    const std::string own =
        fact_of(results, series.measured.front().point->launch_id, arguments_fact);
    const std::string& first = seen.try_emplace(series.key, own).first->second;
    if (own == first) continue;
    throw InputError(fmt::format(
        "{} was launched with the arguments '{}' and with '{}', which a history would take for "
        "repeats; give distbench-run a --name for each, or vary them with --set",
        series.key.case_name, first, own));
  }
}

}  // namespace

std::vector<Run> runs_of(const Results& results) {
  // Launches' IDs sort by time.
  std::map<std::string, Run> runs;
  std::map<std::string, std::set<std::string>> attempts;
  const std::vector<Series> all_series = series_of(results);
  refuse_mixed_arguments(all_series, results);
  for (const Series& series : all_series) {
    if (series.key.source == Source::simulated) continue;
    for (const ScaledPoint& scaled : series.measured) {
      const Point& point = *scaled.point;
      // Its launch did not finish it, which the gate must not pass over.
      if (is_provisional(point) || !stands_for_its_repeats(point, series)) continue;
      Run& run = runs[point.launch_id];
      run.measurements.push_back(measurement_of(series, scaled, run));
      attempts[point.launch_id].insert(describe_attempt(point.key, point.injected_slowdown));
    }
  }
  for (const auto& [id, launch] : results.launches) {
    if (launch.provenance.contains(simulated_fact)) continue;
    for (const std::string& planned : launch.plan) {
      if (!attempts[id].insert(planned).second) continue;
      runs[id].measurements.push_back(
          {.metric = metric_of_planned(planned), .status = Status::missing});
    }
  }
  std::vector<Run> all;
  for (auto& [id, run] : runs) {
    run.launch = id;
    run.source = "distbench";
    run.profiled = std::ranges::any_of(run.measurements,
                                       [](const Measurement& one) { return !one.metric.gates; });
    all.push_back(std::move(run));
  }
  return all;
}

}  // namespace distbench
