#include "analysis/scaling/paired_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "results/statistics.hpp"

namespace distbench {
namespace {

using Measured = std::vector<const Point*>;

std::string run_id_in(const std::string& pair) { return pair.substr(0, pair.rfind('/')); }

/// By the name of their pair. A command that repeats a point gives it once, by its median.
std::map<std::string, Measured> points_by_pair(const Results& results, const std::string& run_id) {
  std::map<std::pair<std::string, PointKey>, Measured> repeats;
  for (const Point& point : results.points) {
    const std::string pair = fact_of(results, point.launch_id, pair_fact);
    // A history has no measurement of a point that its launch did not finish.
    if (run_id_in(pair) == run_id && point.status == Status::ok && !is_provisional(point))
      repeats[{pair, as_planned(point.key)}].push_back(&point);
  }
  std::map<std::string, Measured> pairs;
  for (const auto& [place, points] : repeats) pairs[place.first].push_back(&median_point(points));
  return pairs;
}

bool are_timed_alike(const Point& one, const Point& other) {
  return (one.own_seconds && other.own_seconds) ||
         (one.key.is_per_run() == other.key.is_per_run() &&
          has_warning(one, warning_code::wall_time) == has_warning(other, warning_code::wall_time));
}

/// The one with the same key. Failing that, the commands differ in their settings, or altogether.
const Point* counterpart(const Point& point, const Measured& own, const Measured& others) {
  const auto same_key = [&](const Point* other) {
    return as_planned(other->key) == as_planned(point.key);
  };
  const auto same_problem = [&](const Point* other) {
    const PointKey& key = other->key;
    return std::tie(key.case_name, key.sweep, key.size, key.ranks) ==
           std::tie(point.key.case_name, point.key.sweep, point.key.size, point.key.ranks);
  };
  const auto same_options = [&](const Point* other) {
    return same_problem(other) && other->key.options == point.key.options &&
           other->key.precision == point.key.precision;
  };
  const auto any = [](const Point* /*other*/) { return true; };
  for (const auto& fits : std::initializer_list<std::function<bool(const Point*)>>{
           same_key, same_options, same_problem, any}) {
    if (std::ranges::count_if(own, fits) != 1 || std::ranges::count_if(others, fits) != 1) continue;
    const Point* other = *std::ranges::find_if(others, fits);
    return are_timed_alike(point, *other) ? other : nullptr;
  }
  return nullptr;
}

/// The median over the launches, each scaled to its timed pass.
std::map<std::string, double> median_regions(const Measured& points) {
  std::map<std::string, std::vector<double>> times;
  for (const Point* point : points) {
    const Timing* step = find_region(*point, region_name::step);
    const std::size_t rank = critical_rank(*point);
    if (step == nullptr || step->rank_seconds[rank] <= 0) continue;
    const double scale =
        point->key.is_a_case() ? median(point->samples) / step->rank_seconds[rank] : 1;
    for (const Timing& region : point->regions)
      times[region.name].push_back(scale * region.rank_seconds[rank]);
  }
  std::map<std::string, double> medians;
  for (const auto& [name, seconds] : times) medians[name] = median(seconds);
  return medians;
}

std::optional<RegionGrowth> region_that_grew(const PairedPoint& point) {
  std::map<std::string, double> before = median_regions(point.old_points);
  const std::map<std::string, double> after = median_regions(point.new_points);
  if (before.empty()) return std::nullopt;
  const auto growth = [](const RegionGrowth& one) { return one.new_seconds - one.old_seconds; };
  std::optional<RegionGrowth> found;
  // A quarter of the step's growth, and further down, half of the parent's.
  double minimum = (point.new_seconds - point.old_seconds) / 4;
  for (std::string parent = "step/";; parent = found->name + "/") {
    std::optional<RegionGrowth> child;
    for (const auto& [name, seconds] : after) {
      if (!name.starts_with(parent) || name.find('/', parent.size()) != std::string::npos) continue;
      const RegionGrowth one{name, before[name], seconds};
      if (growth(one) > (child ? growth(*child) : minimum)) child = one;
    }
    if (!child) return found;
    found = child;
    minimum = growth(*found) / 2;
  }
}

void judge_point(PairedPoint& point, std::size_t points) {
  const auto has_own = [](const Point* one) { return one->own_seconds.has_value(); };
  point.uses_own_time = std::ranges::all_of(point.old_points, has_own) &&
                        std::ranges::all_of(point.new_points, has_own);
  const auto seconds_of = [&](const Point* one) {
    return point.uses_own_time ? *one->own_seconds : median(one->samples);
  };
  std::vector<double> times;
  std::vector<double> ratios;
  for (std::size_t pair = 0; pair < point.new_points.size(); ++pair) {
    times.push_back(seconds_of(point.new_points[pair]));
    ratios.push_back(times.back() / seconds_of(point.old_points[pair]));
  }
  point.change = judge_pairs(ratios, points);
  point.new_seconds = median(times);
  point.old_seconds = point.new_seconds / point.change.ratio.value;
  if (point.change.outcome == Outcome::slower) point.region = region_that_grew(point);
}

}  // namespace

Outcome PairedRun::outcome() const {
  for (const Outcome one : {Outcome::slower, Outcome::undecided, Outcome::faster, Outcome::same}) {
    const auto has_it = [&](const PairedPoint& point) { return point.change.outcome == one; };
    if (std::ranges::any_of(points, has_it)) return one;
  }
  return Outcome::undecided;
}

const PairedPoint* PairedRun::leading_point() const {
  if (points.empty()) return nullptr;
  const Outcome overall = outcome();
  return &*std::ranges::max_element(points, {}, [&](const PairedPoint& point) {
    return std::pair(point.change.outcome == overall, std::abs(std::log(point.change.ratio.value)));
  });
}

std::string pair_name(const std::string& run_id, std::size_t pair) {
  return fmt::format("{}/{:06}", run_id, pair);
}

std::vector<std::string> paired_run_ids(const Results& results) {
  std::set<std::string> ids;
  for (const auto& [id, launch] : results.launches)
    ids.insert(run_id_in(fact_of(results, id, pair_fact)));
  ids.erase("");
  return {ids.begin(), ids.end()};
}

PairedRun judge_paired_run(const Results& old_side, const Results& new_side,
                           const std::string& run_id) {
  const std::map<std::string, Measured> old_pairs = points_by_pair(old_side, run_id);
  std::map<PointKey, PairedPoint> matched;
  std::set<std::string> left_out;
  const auto leave_out = [&](const Point& point, const char* side) {
    left_out.insert(
        fmt::format("Only the {} command measured {}.", side, describe_settings(point.key)));
  };
  for (const auto& [pair, new_points] : points_by_pair(new_side, run_id)) {
    if (!old_pairs.contains(pair)) continue;
    const Measured& old_points = old_pairs.at(pair);
    Measured unmatched = old_points;
    for (const Point* point : new_points) {
      const Point* old_point = counterpart(*point, new_points, old_points);
      if (old_point == nullptr) {
        leave_out(*point, "new");
        continue;
      }
      std::erase(unmatched, old_point);
      PairedPoint& paired = matched[as_planned(point->key)];
      paired.old_points.push_back(old_point);
      paired.new_points.push_back(point);
    }
    for (const Point* point : unmatched) leave_out(*point, "old");
  }
  PairedRun run{.left_out = {left_out.begin(), left_out.end()}};
  for (auto& [key, point] : matched) {
    judge_point(point, matched.size());
    run.points.push_back(std::move(point));
  }
  return run;
}

}  // namespace distbench
