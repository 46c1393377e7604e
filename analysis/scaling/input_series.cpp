#include "analysis/scaling/input_series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/scaling/labels.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

SeriesPoint pool_rows(const std::vector<const ForeignRow*>& rows, const Series& series) {
  const ForeignRow& first = *rows.front();
  SeriesPoint pooled{
      .ranks = first.ranks, .nodes = first.nodes, .work_per_rank = first.work_per_rank};
  for (const ForeignRow* row : rows) pooled.repeats.push_back({row->value});
  pooled.seconds = pool(pooled.repeats);
  if (series.rate_name) {
    pooled.rate = pooled.seconds;
    const double factor = std::pow(static_cast<double>(first.ranks), series.rate_power);
    pooled.seconds = ratio({factor, Interval{factor, factor}}, *pooled.rate);
  }
  return pooled;
}

std::string describe_reading(const ForeignTable& table) {
  const char* meaning = table.unit_assumed ? "a time, in seconds for want of a unit" : "a time";
  if (table.rate == RateKind::total) meaning = "a rate of work, summed over the ranks";
  if (table.rate == RateKind::per_rank) meaning = "each rank's own rate of work";
  if (table.rate == RateKind::pace) meaning = "the inverse of a time";
  return fmt::format("In {}, \"{}\" is read as the count, and \"{}\" as {}.", table.file,
                     table.ranks_column, table.value_column, meaning);
}

std::optional<std::string> disputed_efficiency(const Series& series, const ForeignTable& table) {
  for (const ForeignRow& row : table.rows) {
    const auto point = std::ranges::lower_bound(series.points, row.ranks, {}, &SeriesPoint::ranks);
    if (!row.efficiency || !point->efficiency || point->repeats.size() > 1) continue;
    // It may be a share or a percentage, and rounded.
    const double ours = point->efficiency->value;
    if (std::abs(*row.efficiency - ours) > 0.01 && std::abs(*row.efficiency / 100 - ours) > 0.01) {
      return fmt::format(
          "The table's own efficiency, {:.4g} at {}, is not used, and differs from the {} that "
          "the {} formula gives.",
          *row.efficiency, series.count(row.ranks), format_percent(ours), table.sweep);
    }
  }
  return std::nullopt;
}

}  // namespace

Series series_of(const ForeignTable& table) {
  Series series{.key = {{.case_name = table.name, .sweep = table.sweep}, {}, {}, {}, Source::table},
                .title = fmt::format("{}, {}", table.name, table.sweep),
                .noun = counted_noun(table.ranks_column),
                .file = table.file,
                .notes = {describe_reading(table)}};
  if (table.rate) series.rate_name = table.value_column;
  if (table.rate == RateKind::total && series.key.is_weak()) series.rate_power = 1;
  if (table.rate == RateKind::per_rank && !series.key.is_weak()) series.rate_power = -1;
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<const ForeignRow*>> repeats;
  for (const ForeignRow& row : table.rows) repeats[{row.ranks, row.nodes}].push_back(&row);
  for (const auto& [layout, rows] : repeats) series.others.push_back(pool_rows(rows, series));
  choose_fastest(series);
  if (const auto dispute = disputed_efficiency(series, table)) series.notes.push_back(*dispute);
  return series;
}

std::vector<Series> series_of(const Inputs& inputs) {
  std::vector<Series> all = series_of(inputs.results);
  for (const ForeignTable& table : inputs.tables) all.push_back(series_of(table));
  label_series(all, inputs.results);
  return all;
}

}  // namespace distbench
