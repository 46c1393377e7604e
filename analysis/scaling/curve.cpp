#include "distbench/analysis/scaling/curve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "distbench/analysis/scaling/labels.hpp"
#include "distbench/results/point_names.hpp"
#include "distbench/text/units.hpp"

namespace distbench {
namespace {

std::vector<std::string> marks_of(const std::vector<const Point*>& repeats) {
  constexpr std::array<std::pair<const char*, const char*>, 7> marks_by_warning{
      {{warning_code::shared_core, "shared core"},
       {warning_code::too_many_threads, "too many threads"},
       {warning_code::shared_gpu, "shared GPU"},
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

CurvePoint pool_repeats(std::vector<const ScaledPoint*> repeats, const Results& results) {
  CurvePoint pooled;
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

CurvePoint pool_rows(const std::vector<const ForeignRow*>& rows, const ForeignTable& table) {
  const ForeignRow& first = *rows.front();
  CurvePoint pooled{
      .ranks = first.ranks, .nodes = first.nodes, .work_per_rank = first.work_per_rank};
  for (const ForeignRow* row : rows) pooled.repeats.push_back({row->value});
  pooled.seconds = pool(pooled.repeats);
  if (table.rate) {
    pooled.rate = pooled.seconds;
    const double factor = rate_times_seconds(table, static_cast<double>(first.ranks));
    pooled.seconds = ratio({factor, Interval{factor, factor}}, *pooled.rate);
  }
  return pooled;
}

void add_efficiency(CurvePoint& point, const Curve& curve) {
  const CurvePoint& baseline = curve.points.front();
  const double growth = static_cast<double>(point.ranks) / static_cast<double>(baseline.ranks);
  const Estimate faster =
      &point == &baseline ? Estimate{1} : ratio(baseline.seconds, point.seconds);
  point.efficiency = scaled(faster, curve.weak ? 1 : 1 / growth);
  point.speedup = scaled(faster, curve.weak ? growth : 1);
}

bool is_yardstick(const CurvePoint& point) {
  return point.typical == nullptr || is_comparable(point.metrics);
}

void arrange(Curve& curve, std::vector<CurvePoint> pooled) {
  std::ranges::stable_sort(pooled, {}, [](const CurvePoint& point) {
    return std::tuple(point.ranks, !point.marks.empty(), point.seconds.value);
  });
  for (CurvePoint& point : pooled) {
    const bool fastest = curve.points.empty() || curve.points.back().ranks != point.ranks;
    (fastest && is_yardstick(point) ? curve.points : curve.others).push_back(std::move(point));
  }
  if (!curve.scales()) return;
  for (auto* points : {&curve.points, &curve.others}) {
    for (CurvePoint& point : *points) {
      if (is_yardstick(point)) add_efficiency(point, curve);
    }
  }
}

}  // namespace

double rate_times_seconds(const ForeignTable& table, double ranks) {
  const bool weak = table.sweep == "weak";
  if (table.rate == RateKind::total) return weak ? ranks : 1;
  return table.rate == RateKind::per_rank && !weak ? 1 / ranks : 1;
}

double Curve::ideal_seconds(double ranks) const {
  const CurvePoint& baseline = points.front();
  return baseline.seconds.value * (weak ? 1 : static_cast<double>(baseline.ranks) / ranks);
}

std::string Curve::count(std::int64_t ranks) const {
  return fmt::format("{} {}{}", format_count(ranks), noun, ranks == 1 ? "" : "s");
}

std::vector<const CurvePoint*> Curve::all_points() const {
  std::vector<const CurvePoint*> all;
  for (const auto* some : {&points, &others}) {
    for (const CurvePoint& point : *some) all.push_back(&point);
  }
  std::ranges::stable_sort(all, {}, &CurvePoint::ranks);
  return all;
}

Curve curve_of(const Series& series, const Results& results) {
  const Point& example = *series.points.front().point;
  Curve curve{.title = title_of(example), .weak = example.key.sweep == "weak", .example = &example};
  using Layout = std::tuple<std::int64_t, std::int64_t, Triple, bool>;
  std::map<Layout, std::vector<const ScaledPoint*>> repeats;
  for (const ScaledPoint& scaled : series.points) {
    const PointKey& key = scaled.point->key;
    if (scaled.metrics.step_seconds) {
      repeats[{key.ranks, key.ranks_per_node, key.partition, is_crowded(*scaled.point)}].push_back(
          &scaled);
    } else {
      curve.rejected.push_back(scaled.point);
    }
  }
  std::vector<CurvePoint> pooled;
  pooled.reserve(repeats.size());
  for (const auto& [key, some] : repeats) pooled.push_back(pool_repeats(some, results));
  arrange(curve, std::move(pooled));
  return curve;
}

Curve curve_of(const ForeignTable& table) {
  Curve curve{.title = fmt::format("{}, {}", table.name, table.sweep),
              .weak = table.sweep == "weak",
              .noun = counted_noun(table.ranks_column),
              .table = &table};
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<const ForeignRow*>> repeats;
  for (const ForeignRow& row : table.rows) repeats[{row.ranks, row.nodes}].push_back(&row);
  std::vector<CurvePoint> pooled;
  pooled.reserve(repeats.size());
  for (const auto& [key, rows] : repeats) pooled.push_back(pool_rows(rows, table));
  arrange(curve, std::move(pooled));
  return curve;
}

std::vector<Curve> curves_of(const Inputs& inputs) {
  std::vector<Curve> curves;
  for (const Series& series : series_of(inputs.results)) {
    curves.push_back(curve_of(series, inputs.results));
  }
  for (const ForeignTable& table : inputs.tables) curves.push_back(curve_of(table));
  label_curves(curves, inputs.results);
  return curves;
}

}  // namespace distbench
