#include "analysis/scaling/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "results/point_names.hpp"
#include "results/startup.hpp"
#include "results/statistics.hpp"

namespace distbench {
namespace {

/// The mean of some launches' logarithms, and the variance of that mean.
struct LogMean {
  double value = 0;
  double variance = 0;
  double freedom = 0;

  explicit LogMean(std::span<const Estimate> launches) {
    const auto count = static_cast<double>(launches.size());
    double within = 0;
    for (const Estimate& launch : launches) {
      value += std::log(launch.value) / count;
      within += std::pow(launch.relative_error(), 2) / count;
    }
    freedom = count - 1;
    double between = 0;
    for (const Estimate& launch : launches) between += std::pow(std::log(launch.value) - value, 2);
    // A few launches can agree by luck, but are never surer than each one is.
    variance = std::max(between / freedom, within) / count;
  }
};

/// Welch's 95% interval, on logarithms.
Estimate ratio_over_launches(const LogMean& before, const LogMean& after) {
  const double variance = before.variance + after.variance;
  const double spread = before.variance * before.variance / before.freedom +
                        after.variance * after.variance / after.freedom;
  const double margin =
      spread > 0 ? student_t(variance * variance / spread + 1e-9) * std::sqrt(variance) : 0;
  const double change = after.value - before.value;
  return {std::exp(change), Interval{std::exp(change - margin), std::exp(change + margin)}};
}

/// One launch's mean time in a region, scaled to the timed pass. The breakdown has no samples, so
/// it is given the step's own margin in seconds, and as much again as the scaling moved it.
std::optional<Estimate> region_seconds(const Point& point, const Estimate& step,
                                       const std::string& name, bool repeated) {
  const Timing* region = find_region(point, name);
  const double measured = region != nullptr ? mean(region->rank_seconds) : 0;
  if (measured <= 0 || (name.starts_with(startup_prefix) && filled_a_cache(point))) {
    return std::nullopt;
  }
  const Timing* whole = name.starts_with("step/") ? find_region(point, region_name::step) : nullptr;
  const double whole_seconds = whole != nullptr ? std::ranges::max(whole->rank_seconds) : 0;
  if (whole_seconds <= 0) return Estimate{measured};
  const double seconds = measured * step.value / whole_seconds;
  if (!step.interval) return Estimate{seconds};
  // Repeats show the region's own noise.
  if (repeated) return scaled(step, seconds / step.value);
  const double margin = step.margin() + std::abs(seconds - measured);
  if (margin >= seconds) return Estimate{seconds};
  return Estimate{seconds, Interval{seconds - margin, seconds + margin}};
}

std::vector<Estimate> region_times(const SeriesPoint& point, const std::string& name,
                                   bool repeated) {
  std::vector<Estimate> times;
  for (std::size_t launch = 0; launch < point.stored.size(); ++launch) {
    const auto seconds =
        region_seconds(*point.stored[launch], point.repeats[launch], name, repeated);
    if (seconds) times.push_back(*seconds);
  }
  return times;
}

PointComparison compare_point(const SeriesPoint& before, const SeriesPoint& after) {
  PointComparison compared{after.typical, before.stored.size(), after.stored.size(), after.marks};
  for (const std::string& mark : before.marks) {
    if (std::ranges::count(after.marks, mark) == 0) compared.marks.push_back(mark);
  }
  compared.changes.push_back(judge_change(before.repeats, after.repeats));
  compared.changes.back().name = region_name::step;

  std::set<std::string> names;
  for (const Point* point : {before.typical, after.typical}) {
    for (const Timing& region : point->regions) names.insert(region.name);
  }
  names.erase(region_name::step);
  // With the caches left as they were found, one start-up says nothing about another.
  if (!after.typical->key.flags.contains("startup")) {
    std::erase_if(names, [](const std::string& name) { return name.starts_with(startup_prefix); });
  }
  const bool repeated = std::min(before.stored.size(), after.stored.size()) > 1;
  for (const std::string& name : names) {
    const std::vector<Estimate> earlier = region_times(before, name, repeated);
    const std::vector<Estimate> later = region_times(after, name, repeated);
    if (earlier.empty() && later.empty()) continue;
    Change change{.before_seconds = earlier.empty() ? 0 : pool(earlier).value,
                  .after_seconds = later.empty() ? 0 : pool(later).value};
    if (!earlier.empty() && !later.empty()) change = judge_change(earlier, later);
    change.name = name;
    compared.changes.push_back(change);
  }

  if (std::ranges::equal(before.stored, after.stored, {}, &Point::id, &Point::id) &&
      before.seconds.value == after.seconds.value) {
    // These are the very same launches.
    for (Change& change : compared.changes) {
      if (change.before_seconds == change.after_seconds) change.outcome = Outcome::same;
    }
  }
  return compared;
}

/// A key's latest build: its pooled time, or else why it has none.
struct Latest {
  const Point* point = nullptr;
  std::optional<SeriesPoint> pooled;
};

std::map<PointKey, Latest> latest_by_key(const Results& results) {
  std::map<PointKey, Latest> latest;
  const auto offer = [&](const Point* point, const std::optional<SeriesPoint>& pooled) {
    Latest& entry = latest[as_planned(point->key)];
    if (entry.point == nullptr || entry.point->id < point->id) entry = {point, pooled};
  };
  for (const Series& series : series_of(results)) {
    for (const SeriesPoint* pooled : series.all_points()) offer(pooled->stored.back(), *pooled);
    for (const Point* point : series.rejected) offer(point, std::nullopt);
  }
  return latest;
}

std::string status_text(const Latest* side) {
  if (side == nullptr) return "absent";
  return side->pooled ? "ok"
                      : fmt::format("{} ({})", to_text(side->point->status), side->point->reason);
}

}  // namespace

const char* name_of(Outcome outcome) {
  constexpr std::array names{"faster", "slower", "same", "undecided"};
  return names.at(static_cast<std::size_t>(outcome));
}

Change judge_change(std::span<const Estimate> before, std::span<const Estimate> after) {
  Change change{.before_seconds = pool(before).value, .after_seconds = pool(after).value};
  const bool repeated = std::min(before.size(), after.size()) > 1;
  if (repeated) {
    const LogMean earlier(before);
    const LogMean later(after);
    change.before_seconds = std::exp(earlier.value);
    change.after_seconds = std::exp(later.value);
    change.ratio = ratio_over_launches(earlier, later);
  } else {
    change.ratio = ratio(pool(after), pool(before));
  }

  const Estimate& found = *change.ratio;
  if (!found.interval || (!repeated && std::abs(found.value - 1) < min_sure_change)) return change;
  if (found.low() > 1) {
    change.outcome = Outcome::slower;
  } else if (found.high() < 1) {
    change.outcome = Outcome::faster;
  } else if (found.low() > 1 - min_sure_change && found.high() < 1 + min_sure_change) {
    change.outcome = Outcome::same;
  }
  return change;
}

Comparison compare(const Results& before, const Results& after) {
  const std::map<PointKey, Latest> earlier = latest_by_key(before);
  const std::map<PointKey, Latest> later = latest_by_key(after);
  std::map<PointKey, std::pair<const Latest*, const Latest*>> sides;
  for (const auto& [key, latest] : earlier) sides[key].first = &latest;
  for (const auto& [key, latest] : later) sides[key].second = &latest;

  Comparison comparison;
  for (const auto& [key, both] : sides) {
    const auto [first, second] = both;
    if (first != nullptr && second != nullptr) comparison.any_key_shared = true;
    if (first != nullptr && second != nullptr && first->pooled && second->pooled) {
      comparison.points.push_back(compare_point(*first->pooled, *second->pooled));
    } else {
      comparison.left_out.push_back(fmt::format("{}: {} before, and {} after.", describe_key(key),
                                                status_text(first), status_text(second)));
    }
  }
  return comparison;
}

}  // namespace distbench
