#include "results/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results/statistics.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

constexpr const char* unknown = "-";

std::string rate(const std::optional<double>& value, std::string_view unit) {
  return value ? format_quantity(*value, unit) : unknown;
}

std::string step_time(const std::optional<MedianEstimate>& step) {
  if (!step) return unknown;
  const std::optional<double> margin = step->relative_margin();
  return format_seconds(step->median) + " ± " + (margin ? format_percent(margin) : "?");
}

std::optional<double> hidden_share(const Metrics& metrics) {
  if (!metrics.hidden_seconds || !metrics.exchange_alone_seconds) return std::nullopt;
  return *metrics.hidden_seconds / *metrics.exchange_alone_seconds;
}

Table points_table(const Series& series) {
  // A case with no compute has its traffic in place of its cells.
  const bool exchange_only = std::ranges::any_of(series.measured, [](const ScaledPoint& scaled) {
    return scaled.metrics.step_seconds && !scaled.metrics.cells_per_second;
  });
  Table table{.header = {"ranks", "partition", series.time_name(),
                         exchange_only ? "sent" : "cells/s",
                         exchange_only ? "bandwidth" : "of copy", "halo", "hidden", "efficiency",
                         "snapshot", "verified"}};
  for (const auto& [point, metrics, efficiency, speedup] : series.measured) {
    table.rows.push_back(
        {std::to_string(point->key.ranks), to_text(point->key.partition),
         step_time(metrics.step_seconds),
         exchange_only ? rate(metrics.sent_bytes, "B") : rate(metrics.cells_per_second, ""),
         exchange_only ? rate(metrics.sent_bytes_per_second, "B/s")
                       : format_percent(metrics.copy_share),
         format_percent(metrics.halo_share), format_percent(hidden_share(metrics)),
         format_percent(efficiency), rate(metrics.io_bytes_per_second, "B/s"),
         point->status != Status::ok ? to_text(point->status)
         : point->key.is_a_case()    ? "yes"
                                     : unknown});
  }
  return table;
}

Table kernels_table(const Series& series) {
  const auto first = std::ranges::find(
      series.measured, Status::ok, [](const ScaledPoint& scaled) { return scaled.point->status; });
  if (first == series.measured.end()) return {};
  Table table{.header = {"kernel, " + counted(first->point->key.ranks, "rank"), "per step",
                         "updates/s", "bytes/cell", "ops/cell", "of copy", "of FMA"}};
  const auto number = [](const std::optional<double>& value) {
    return value ? fmt::format("{:.4g}", *value) : unknown;
  };
  for (const Timing& kernel : first->point->kernels) {
    const Roofline roofline = roofline_of(kernel, first->metrics);
    table.rows.push_back({kernel.name, format_seconds(mean(kernel.rank_seconds)),
                          rate(roofline.cells_per_second, ""), number(roofline.bytes_per_cell),
                          number(roofline.operations_per_cell), format_percent(roofline.copy_share),
                          format_percent(roofline.fma_share)});
  }
  return table;
}

/// A rank alone has no choice, and a repeat takes that of the point with the trials.
bool has_news_of_tuning(const Point& point, const std::vector<const Point*>& points) {
  if (!point.tuning.trials.empty()) return true;
  return point.status == Status::ok && point.key.flags.contains(tune_flag) && point.key.ranks > 1 &&
         std::ranges::none_of(points, [&](const Point* other) {
           return other->key == point.key && !other->tuning.trials.empty();
         });
}

std::string describe_diagnostics(const Point& point) {
  std::vector<std::string> figures;
  figures.reserve(point.case_diagnostics.size());
  for (const auto& [name, value, units] : point.case_diagnostics) {
    figures.push_back(with_units(fmt::format("{} = {:.6g}", name, value), units));
  }
  return fmt::format("{}: after the timed steps, {}", counted(point.key.ranks, "rank"),
                     join(figures, ", "));
}

}  // namespace

std::vector<std::string> remarks_on(const std::vector<const Point*>& points) {
  std::vector<std::pair<std::string, std::vector<std::string>>> remarks;
  std::map<std::string, std::size_t> positions;
  const auto add = [&](const std::string& remark, const Point& point) {
    const auto [entry, added] = positions.try_emplace(remark, remarks.size());
    if (added) remarks.push_back({remark, {}});
    std::vector<std::string>& counts = remarks[entry->second].second;
    const std::string ranks = std::to_string(point.key.ranks);
    if (counts.empty() || counts.back() != ranks) counts.push_back(ranks);
  };
  for (const Point* point : points) {
    if (point->status != Status::ok) add(to_text(point->status) + ": " + point->reason, *point);
    if (has_news_of_tuning(*point, points)) add(describe_tuning(point->key, point->tuning), *point);
    for (const Warning& warning : point->warnings) add("warning: " + warning.message, *point);
  }
  std::vector<std::string> lines;
  for (const auto& [remark, ranks] : remarks) {
    const std::string list = join(ranks, ", ");
    lines.push_back(fmt::format("{} rank{}, {}", list, list == "1" ? "" : "s", remark));
  }
  return lines;
}

Summary summarise(const Series& series) {
  std::vector<const Point*> points;
  points.reserve(series.measured.size());
  for (const ScaledPoint& scaled : series.measured) points.push_back(scaled.point);
  Summary summary{.title = series.title,
                  .table = points_table(series),
                  .kernels = kernels_table(series),
                  .notes = remarks_on(points)};
  for (const auto& [point, metrics, efficiency, speedup] : series.measured) {
    if (!metrics.simulated_years_per_day) continue;
    summary.notes.push_back(fmt::format(
        "{}: a time step of {} s on {} active cells, and {} simulated years per day",
        counted(point->key.ranks, "rank"), format_number(*point->simulated_seconds_per_step),
        format_count(std::llround(active_cells(*point))),
        format_number(*metrics.simulated_years_per_day)));
  }
  for (const Point* point : points) {
    if (!point->case_diagnostics.empty()) summary.notes.push_back(describe_diagnostics(*point));
  }
  for (const Point* point : points) {
    if (!point->flux_tile || !point->edges_tile_seconds || !point->apron_tile_seconds) continue;
    summary.notes.push_back(fmt::format(
        "{}: the {} flux tile was timed, since a trial step took {} with edges and {} with apron",
        counted(point->key.ranks, "rank"), *point->flux_tile,
        format_seconds(*point->edges_tile_seconds), format_seconds(*point->apron_tile_seconds)));
  }
  if (!series.differing_commands.empty()) summary.notes.push_back(series.differing_commands);
  if (series.baseline_ranks()) {
    summary.notes.insert(
        summary.notes.begin(),
        fmt::format("Efficiency is against {}.", counted(*series.baseline_ranks(), "rank")));
  }
  return summary;
}

}  // namespace distbench
