#include "analysis/scaling/startup_series.hpp"

#include <algorithm>

#include "results/startup.hpp"
#include "results/statistics.hpp"

namespace distbench {
namespace {

bool starts_its_launch(const Point& point, const Results& results) {
  const auto launch = results.launches.find(point.launch_id);
  if (launch == results.launches.end() ||
      std::ssize(launch->second.placement.world_rank) != point.key.ranks) {
    return false;
  }
  // A launch's points are together, and in order.
  auto first = std::ranges::lower_bound(results.points, point.launch_id, {}, &Point::id);
  while (first != results.points.end() && first->status == Status::skipped) ++first;
  return first != results.points.end() && first->id == point.id;
}

}  // namespace

std::vector<StartupPoint> startup_series(const Series& series, const Results& results) {
  std::map<std::int64_t, std::vector<const Point*>> fresh;
  for (const SeriesPoint* pooled : series.all_points()) {
    for (const Point* point : pooled->stored) {
      if (startup_seconds(*point, phase::total) && !filled_a_cache(*point) &&
          starts_its_launch(*point, results)) {
        fresh[pooled->ranks].push_back(point);
      }
    }
  }
  std::vector<StartupPoint> startups;
  for (const auto& [ranks, points] : fresh) {
    StartupPoint& startup = startups.emplace_back(StartupPoint{ranks, points.size()});
    for (const char* name : startup_phases) {
      std::vector<double> times;
      for (const Point* point : points) {
        if (const auto seconds = startup_seconds(*point, name)) times.push_back(*seconds);
      }
      if (times.empty() || median(times) == 0) continue;
      const auto [minimum, maximum] = std::ranges::minmax(times);
      startup.seconds[name] = {median(times), Interval{minimum, maximum}};
    }
  }
  return startups;
}

}  // namespace distbench
