#include "timing/shared_rows.hpp"

#include <algorithm>
#include <numeric>

#include "timing/rank_timings.hpp"

namespace distbench {
namespace {

/// The indices of `keys`, from the largest to the smallest.
std::vector<std::size_t> by_falling(const std::vector<double>& keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return keys[index]; });
  return order;
}

}  // namespace

SharedRows SharedRows::longest(std::size_t limit) const {
  if (names.size() <= limit) return *this;
  std::vector<std::size_t> kept = by_falling(seconds);
  kept.resize(limit - std::min(limit, region_kinds.size()));
  SharedRows fewer;
  for (std::size_t row = 0; row < names.size(); ++row) {
    const bool stays = std::ranges::count(kept, row) > 0;
    const std::string name = stays ? names[row] : path_of(kind_of(names[row]));
    const std::size_t place = std::ranges::find(fewer.names, name) - fewer.names.begin();
    if (place == fewer.names.size()) {
      fewer.names.push_back(name);
      fewer.seconds.push_back(0);
    }
    fewer.seconds[place] += seconds[row];
  }
  return fewer;
}

std::vector<std::size_t> SharedRows::places_of(const StepTimeline& timeline) const {
  std::vector<std::size_t> places;
  for (const StepTimeline::Row& row : timeline.rows()) {
    auto found = std::ranges::find(names, row.name);
    if (found == names.end()) found = std::ranges::find(names, path_of(row.kind));
    places.push_back(found - names.begin());
  }
  return places;
}

SharedRows share_rows(const Communicator& ranks, const StepTimeline& timeline) {
  Totals own;
  for (const StepTimeline::Row& row : timeline.rows()) own[row.name] = {};
  SharedRows sorted{names_on_any_rank(ranks, own)};
  sorted.seconds.resize(sorted.names.size());
  std::vector<double> earliness(sorted.names.size());
  const std::vector<std::size_t> places = sorted.places_of(timeline);
  for (std::size_t row = 0; row < places.size(); ++row) {
    sorted.seconds[places[row]] = timeline.rows()[row].seconds;
    earliness[places[row]] = static_cast<double>(StepTimeline::max_rows - row);
  }
  ranks.max_in_place(sorted.seconds);
  ranks.max_in_place(earliness);
  SharedRows rows;
  for (const std::size_t place : by_falling(earliness)) {
    rows.names.push_back(sorted.names[place]);
    rows.seconds.push_back(sorted.seconds[place]);
  }
  return rows;
}

}  // namespace distbench
