#include "analysis/scaling/loss.hpp"

#include <algorithm>

#include "results/statistics.hpp"

namespace distbench {
namespace {

constexpr std::array<std::pair<Cause, const char*>, 4> regions{
    {{Cause::compute, region_name::compute},
     {Cause::halo, region_name::halo},
     {Cause::transposes, region_name::transpose},
     {Cause::reductions, region_name::reduce}}};

double ideal_share(const SeriesPoint& point, const Series& series) {
  return series.ideal_seconds(static_cast<double>(point.ranks)) /
         series.points.front().seconds.value;
}

/// An application's ranks also wait for one that has more I/O, or more unmarked work.
void blame_waits_on_other(TimeSplit& split, const Point& point, const Timing& step) {
  std::vector<double> other = step.rank_seconds;
  for (const auto& [cause, name] : regions) {
    const Timing* region = find_region(point, name);
    if (region == nullptr) continue;
    std::ranges::transform(other, region->rank_seconds, other.begin(), std::minus());
  }
  const RankSpread spread = spread_over_ranks(other);
  TimeSplit waits;
  for (const auto& [cause, name] : regions) {
    const Timing* region = find_region(point, name);
    if (region == nullptr || cause == Cause::compute) continue;
    waits[cause] = std::max(0.0, split[cause] - region->rank_seconds[spread.slowest_rank]);
  }
  const double moved = std::min(spread.max - spread.mean, waits.total());
  if (moved <= 0) return;
  for (const Cause cause : all_causes) split[cause] -= moved * waits[cause] / waits.total();
  split[Cause::other] += moved;
}

}  // namespace

const char* name_of(Cause cause) {
  constexpr std::array names{"compute",    "imbalance",  "exposed halo",
                             "transposes", "reductions", "other"};
  return names.at(static_cast<std::size_t>(cause));
}

double TimeSplit::total() const { return sum(seconds_); }

Cause TimeSplit::largest() const {
  return static_cast<Cause>(std::ranges::max_element(seconds_) - seconds_.begin());
}

std::optional<TimeSplit> split_step(const SeriesPoint& point) {
  const Timing* step =
      point.typical != nullptr ? find_region(*point.typical, region_name::step) : nullptr;
  // The timed pass takes the slowest rank's time, so the breakdown's slowest stands for it.
  const double whole = step != nullptr ? std::ranges::max(step->rank_seconds) : 0;
  if (whole <= 0) return std::nullopt;
  const Timing* compute = find_region(*point.typical, region_name::compute);
  const std::int64_t slowest =
      compute != nullptr ? spread_over_ranks(compute->rank_seconds).slowest_rank : 0;

  TimeSplit split;
  TimeSplit on_slowest;
  for (const auto& [cause, name] : regions) {
    const Timing* region = find_region(*point.typical, name);
    if (region == nullptr) continue;
    split[cause] = mean(region->rank_seconds);
    on_slowest[cause] = region->rank_seconds[slowest];
  }
  split[Cause::other] = whole - split.total();
  on_slowest[Cause::other] = whole - on_slowest.total();

  // The slowest rank waits for no one, so the waits are wherever the others spend more than it.
  TimeSplit waits;
  for (const Cause cause : all_causes)
    waits[cause] = std::max(0.0, split[cause] - on_slowest[cause]);
  waits[Cause::compute] = 0;
  const double imbalance = on_slowest[Cause::compute] - split[Cause::compute];
  if (imbalance > 0 && waits.total() > 0) {
    for (const Cause cause : all_causes) split[cause] -= imbalance * waits[cause] / waits.total();
    split[Cause::imbalance] = imbalance;
  }
  if (point.typical->key.source == Source::instrumented)
    blame_waits_on_other(split, *point.typical, *step);
  for (const Cause cause : all_causes) split[cause] *= point.seconds.value / whole;
  return split;
}

std::optional<TimeSplit> split_loss(const SeriesPoint& point, const Series& series) {
  if (!point.efficiency) return std::nullopt;
  std::optional<TimeSplit> loss = split_step(point);
  const std::optional<TimeSplit> baseline = split_step(series.points.front());
  if (!loss || !baseline) return std::nullopt;
  const double share = ideal_share(point, series);
  for (const Cause cause : all_causes) (*loss)[cause] -= share * (*baseline)[cause];
  return loss;
}

std::optional<PopMetrics> pop_metrics(const SeriesPoint& point, const Series& series) {
  if (!point.efficiency) return std::nullopt;
  const std::optional<TimeSplit> split = split_step(point);
  const std::optional<TimeSplit> baseline = split_step(series.points.front());
  if (!split || !baseline) return std::nullopt;
  const double mean_compute = (*split)[Cause::compute];
  const double max_compute = mean_compute + (*split)[Cause::imbalance];
  const double ideal_compute = ideal_share(point, series) * (*baseline)[Cause::compute];
  if (mean_compute <= 0 || ideal_compute <= 0) return std::nullopt;
  return PopMetrics{mean_compute / max_compute, max_compute / point.seconds.value,
                    ideal_compute / mean_compute};
}

}  // namespace distbench
