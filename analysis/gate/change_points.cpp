#include "analysis/gate/change_points.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/gate/judge.hpp"
#include "results/statistics.hpp"

namespace distbench {
namespace {

constexpr double false_changes_per_history = 0.05;
/// A level must hold for so many runs, or for two if nothing has come since.
constexpr std::size_t min_level_runs = 3;

/// The ends of the segments that make the least sum of squares plus `penalty` each, by dynamic
/// programming. A start that has fallen a whole penalty behind can never win, and is dropped.
Places segment_ends(std::span<const double> costs, double penalty) {
  const std::size_t count = costs.size();
  std::vector<double> sums(count + 1);
  for (std::size_t at = 0; at < count; ++at) sums[at + 1] = sums[at] + (costs[at] - costs[0]);
  // The sum of the squared costs is the same for every choice, and is left out.
  std::vector<double> best(count + 1);
  Places best_start(count + 1);
  Places starts;
  std::vector<double> totals;
  for (std::size_t end = 1; end <= count; ++end) {
    starts.push_back(end - 1);
    totals.clear();
    for (const std::size_t start : starts) {
      const double sum = sums[end] - sums[start];
      totals.push_back(best[start] - sum * sum / static_cast<double>(end - start));
    }
    const auto minimum = std::ranges::min_element(totals);
    best[end] = *minimum + penalty;
    best_start[end] = starts[minimum - totals.begin()];
    std::size_t kept = 0;
    for (std::size_t at = 0; at < starts.size(); ++at) {
      if (totals[at] < best[end]) starts[kept++] = starts[at];
    }
    starts.resize(kept);
  }
  Places ends;
  for (std::size_t end = count; end > 0; end = best_start[end]) ends.push_back(end);
  std::ranges::reverse(ends);
  return ends;
}

/// Two spikes with an ordinary run between them are cheaper as one segment, but are no level.
bool is_level(std::span<const double> costs, std::size_t min_runs, double noise) {
  if (costs.size() >= 2 * min_level_runs) return true;
  const double level = median(costs);
  const auto is_near = [&](double cost) { return std::abs(cost - level) <= 3 * noise; };
  return std::cmp_greater_equal(std::ranges::count_if(costs, is_near), min_runs);
}

/// The places in `kept` whose runs are part of a level.
Places lasting_places(const Places& kept, std::span<const double> values, const Places& ends,
                      std::size_t runs, double noise) {
  Places lasting;
  for (std::size_t start = 0; const std::size_t end : ends) {
    const std::size_t min_runs = kept[end - 1] + 1 == runs ? 2 : min_level_runs;
    if (is_level(values.subspan(start, end - start), min_runs, noise)) {
      for (std::size_t at = start; at < end; ++at) lasting.push_back(kept[at]);
    }
    start = end;
  }
  return lasting;
}

/// `strays` are all on one side of `level`. Those at its ends that barely left it are no part of
/// it.
bool level_episode(std::span<double> strays, double level) {
  constexpr double unevenness = 4;
  const double size = median(strays) - level;
  const auto has_left = [&](double cost) { return (cost - level) / size >= 1 / unevenness; };
  const auto is_of_its_size = [&](double cost) {
    return has_left(cost) && (cost - level) / size <= unevenness;
  };
  if (std::cmp_less(std::ranges::count_if(strays, is_of_its_size), min_level_runs)) return false;
  const std::span<double> episode(std::ranges::find_if(strays, has_left),
                                  std::find_if(strays.rbegin(), strays.rend(), has_left).base());
  std::ranges::fill(episode, median(episode));
  return true;
}

/// Enough runs in a row on one side of the level before them are a change, even if no two agree.
/// They all get their median, which makes them a level. Returns whether there were any.
bool level_episodes(std::span<double> costs, const Places& ends, double noise, double margin) {
  Places all(costs.size());
  std::iota(all.begin(), all.end(), 0);
  const Places lasting = lasting_places(all, costs, ends, costs.size(), noise);
  bool has_episode = false;
  const auto is_stray = [&](std::size_t at) { return !std::ranges::binary_search(lasting, at); };
  std::optional<double> level;
  for (std::size_t start = 0; start < costs.size();) {
    std::size_t end = start + 1;
    if (!is_stray(start)) {
      end = *std::ranges::upper_bound(ends, start);
      level = median(costs.subspan(start, end - start));
    } else if (level && std::abs(costs[start] - *level) > margin) {
      const double side = std::copysign(1, costs[start] - *level);
      while (end < costs.size() && is_stray(end) && side * (costs[end] - *level) > margin) ++end;
      has_episode = level_episode(costs.subspan(start, end - start), *level) || has_episode;
    }
    start = end;
  }
  return has_episode;
}

/// A change may take a run or two to reach its level, and begins with the first that has gone a
/// third of the way. A lone run beyond that level is a spike.
void move_to_first_departure(LevelShift& shift, std::span<const double> costs, double min_margin) {
  const double margin = std::max(min_margin, std::abs(shift.after - shift.before) / 3);
  const double side = std::copysign(1, shift.after - shift.before);
  std::size_t first = shift.first_after;
  while (first > shift.last_before + 1 && side * (costs[first - 1] - shift.before) > margin)
    --first;
  if (first + 1 < shift.first_after || side * (costs[first] - shift.after) <= 0)
    shift.first_after = first;
}

/// One that was made while the new level held.
const Acceptance* acceptance_within(const History& history, const HistorySeries& series,
                                    std::span<const Sample* const> samples) {
  for (const Acceptance& acceptance : history.acceptances()) {
    const auto is_its_launch = [&](const Sample* sample) {
      return sample->run->launch == acceptance.launch;
    };
    if (acceptance.series_id == series.id() && std::ranges::any_of(samples, is_its_launch)) {
      return &acceptance;
    }
  }
  return nullptr;
}

}  // namespace

std::vector<LevelShift> level_shifts(std::span<const double> costs, double floor,
                                     std::size_t series) {
  if (costs.size() < min_level_runs + 2) return {};
  const double chances = 2.0 * static_cast<double>(costs.size() * series);
  const int freedom = static_cast<int>(std::min<std::size_t>(2 * costs.size() / 3, 100));
  const double noise = noise_between_neighbours(costs);
  const double penalty =
      std::pow(student_t_above(false_changes_per_history / chances, freedom) * noise, 2);

  const double margin = std::max(floor, 3 * noise);
  std::vector<double> levelled(costs.begin(), costs.end());
  Places ends = segment_ends(levelled, penalty);
  if (level_episodes(levelled, ends, noise, margin)) ends = segment_ends(levelled, penalty);

  Places kept(costs.size());
  std::iota(kept.begin(), kept.end(), 0);
  std::vector<double> values = levelled;
  for (;;) {
    kept = lasting_places(kept, values, ends, costs.size(), noise);
    if (kept.empty()) return {};
    if (kept.size() == values.size()) break;
    values.clear();
    for (const std::size_t place : kept) values.push_back(levelled[place]);
    ends = segment_ends(values, penalty);
  }

  std::vector<LevelShift> shifts;
  for (std::size_t segment = 1; segment < ends.size(); ++segment) {
    const std::size_t start = segment == 1 ? 0 : ends[segment - 2];
    const std::size_t middle = ends[segment - 1];
    LevelShift shift{kept[middle - 1], kept[middle],
                     median(std::span(values).subspan(start, middle - start)),
                     median(std::span(values).subspan(middle, ends[segment] - middle))};
    if (std::abs(shift.after - shift.before) < floor) continue;
    move_to_first_departure(shift, costs, margin);
    shifts.push_back(shift);
  }
  return shifts;
}

std::vector<ChangePoint> change_points(const History& history) {
  const auto searched = std::ranges::count_if(
      history.series(), [](const HistorySeries& series) { return series.metric.gates; });
  std::vector<ChangePoint> changes;
  for (const HistorySeries& series : history.series()) {
    if (!series.metric.gates) continue;
    const Direction direction{series.metric.higher_is_better};
    SampleList samples;
    std::vector<double> costs;
    for (const Sample* sample : series.samples) {
      if (!is_reading(*sample) || !sample->run->sound || !sample->run->revision->on_main) continue;
      samples.push_back(sample);
      costs.push_back(direction.cost_of(sample->value));
    }
    const std::vector<LevelShift> shifts = level_shifts(costs, direction.floor(), searched);
    for (auto shift = shifts.begin(); shift != shifts.end(); ++shift) {
      const std::size_t end = shift + 1 == shifts.end() ? samples.size() : shift[1].first_after;
      changes.push_back({&series, samples[shift->last_before], samples[shift->first_after],
                         direction.value_of(shift->before), direction.value_of(shift->after),
                         direction.percent_of(shift->after - shift->before),
                         acceptance_within(history, series,
                                           std::span(samples).subspan(shift->first_after,
                                                                      end - shift->first_after))});
    }
  }
  std::ranges::stable_sort(changes, {}, [](const ChangePoint& change) {
    return change.first_after->run->revision->place;
  });
  return changes;
}

}  // namespace distbench
