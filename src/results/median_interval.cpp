#include "results/median_interval.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "results/statistics.hpp"

namespace distbench {
namespace {

// The correlation of fewer values than this is mostly chance.
constexpr std::size_t min_blocks = 10;
constexpr double max_correlation = 0.2;

/// How many values can be dropped from each end of `count`, leaving a 95% interval.
std::size_t values_to_drop(std::size_t count) {
  const auto total = static_cast<double>(count);
  // The number of values below the true median is binomial. Logarithms avoid underflow.
  double log_probability = -total * std::numbers::ln2;
  double tail = std::exp(log_probability);
  for (std::size_t dropped = 0;; ++dropped) {
    const auto below = static_cast<double>(dropped);
    log_probability += std::log((total - below) / (below + 1));
    tail += std::exp(log_probability);
    if (tail > 0.025) return dropped;
  }
}

/// Of the values' ranks, so that one spike cannot hide a drift.
double lag_one_correlation(std::span<const double> values, const std::vector<double>& sorted) {
  const auto count = static_cast<double>(values.size());
  double products = 0;
  double squares = 0;
  double previous = 0;
  for (const double value : values) {
    const auto [first, last] = std::ranges::equal_range(sorted, value);
    const auto twice_rank = (first - sorted.begin()) + (last - sorted.begin());
    const double centred = static_cast<double>(twice_rank) - count;
    products += centred * previous;
    squares += centred * centred;
    previous = centred;
  }
  // Equal values leave nothing for a correlation to spoil.
  if (squares == 0) return -1;
  // The plain estimate of a correlation r falls short by about (1 + 4r) / count.
  return (count * products / squares + 1) / (count - 4);
}

/// A few values can look independent by luck, so they must also rule out a strong correlation by
/// two standard errors.
bool look_independent(double correlation, std::size_t count) {
  constexpr double strong_correlation = 0.5;
  return count >= min_blocks && correlation < max_correlation &&
         correlation + 2 / std::sqrt(static_cast<double>(count)) < strong_correlation;
}

/// The median of each run of `length` samples. Means would move the centre of skewed samples.
std::vector<double> merge_neighbours(std::span<const double> samples, std::size_t length) {
  std::vector<double> blocks;
  for (std::size_t first = 0; first + length <= samples.size(); first += length) {
    blocks.push_back(median(samples.subspan(first, length)));
  }
  return blocks;
}

}  // namespace

std::optional<double> MedianEstimate::relative_margin() const {
  if (!interval) return std::nullopt;
  return std::max(interval->high - median, median - interval->low) / median;
}

MedianEstimate estimate_median(std::span<const double> samples) {
  MedianEstimate estimate{.median = median(samples)};
  if (samples.size() < min_samples_for_interval) return estimate;

  Interval widest{estimate.median, estimate.median};
  // Odd lengths, so that a block's median is as likely above the true one as below.
  for (std::size_t length = 1;; length = std::max<std::size_t>(3, 2 * length - 1)) {
    const std::vector<double> blocks = merge_neighbours(samples, length);
    if (length > 1 && blocks.size() < min_blocks) break;
    std::vector<double> sorted = blocks;
    std::ranges::sort(sorted);
    const std::size_t dropped = values_to_drop(sorted.size());
    widest.low = std::min(widest.low, sorted[dropped]);
    widest.high = std::max(widest.high, sorted[sorted.size() - 1 - dropped]);
    estimate.correlated = !look_independent(lag_one_correlation(blocks, sorted), blocks.size());
    if (!estimate.correlated) break;
  }
  estimate.interval = widest;
  return estimate;
}

}  // namespace distbench
