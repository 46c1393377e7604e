#include "results/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace distbench {

double sum(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double mean(std::span<const double> values) {
  return sum(values) / static_cast<double>(values.size());
}

double median(std::span<const double> values) {
  std::vector<double> copy(values.begin(), values.end());
  const auto middle = copy.begin() + std::ssize(copy) / 2;
  std::ranges::nth_element(copy, middle);
  if (copy.size() % 2 == 1) return *middle;
  return std::midpoint(*std::max_element(copy.begin(), middle), *middle);
}

RankSpread spread_over_ranks(std::span<const double> rank_seconds) {
  const auto slowest = std::ranges::max_element(rank_seconds);
  const double minimum = std::ranges::min(rank_seconds);
  // Rounding can put the mean of equal values just outside them.
  const double average = std::clamp(mean(rank_seconds), minimum, *slowest);
  double squares = 0;
  for (const double seconds : rank_seconds) squares += (seconds - average) * (seconds - average);
  return {.min = minimum,
          .mean = average,
          .max = *slowest,
          .deviation = std::sqrt(squares / static_cast<double>(rank_seconds.size())),
          .slowest_rank = slowest - rank_seconds.begin()};
}

}  // namespace distbench
