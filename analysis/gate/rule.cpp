#include "analysis/gate/rule.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <vector>

#include "results/statistics.hpp"

namespace distbench {
namespace {

/// Bounds the share of checks in which normal noise alone makes a regression. Both runs must pass
/// a threshold that is set for their mean, so the true share is several times smaller.
constexpr double false_alarms_per_check = 0.05;
/// With few series, that alone would let each cry wolf once in twenty commits.
constexpr double max_false_alarms_per_series = 0.001;
constexpr double outlier_deviations = 4;
/// For a series that never varies.
constexpr double min_noise = 1e-3;
/// Stands for zero, which has no logarithm.
constexpr double min_value = 1e-150;

double sample_deviation(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  return spread_over_ranks(values).deviation * std::sqrt(count / (count - 1));
}

/// Without its spikes. More than a few of those are no accident, but part of the noise.
std::span<const double> without_outliers(std::span<const double> costs, double level,
                                         double floor) {
  std::vector<double> distances(costs.size());
  std::ranges::transform(costs, distances.begin(),
                         [&](double cost) { return std::abs(cost - level); });
  const double limit = std::max(floor, outlier_deviations * deviation_per_mad * median(distances));
  const std::span<const double> usual(std::ranges::lower_bound(costs, level - limit),
                                      std::ranges::upper_bound(costs, level + limit));
  return costs.size() - usual.size() <= 1 + costs.size() / 10 ? usual : costs;
}

Band sigma_band(std::span<const double> costs, Direction direction, double sigmas) {
  std::vector<double> values(costs.size());
  std::ranges::transform(costs, values.begin(),
                         [&](double cost) { return direction.value_of(cost); });
  const double centre = mean(values);
  const double deviation = sample_deviation(values);
  // Or round-off would fail a series that never varies.
  const double reach = sigmas * deviation + 1e-9 * centre;
  const double level = direction.cost_of(centre);
  const double up = direction.cost_of(centre + reach) - level;
  const double down = direction.cost_of(std::max(centre - reach, 0.0)) - level;
  return {RuleKind::sigma,    costs.size(),       level,
          deviation / centre, std::max(up, down), -std::min(up, down)};
}

}  // namespace

std::string_view to_text(RuleKind kind) {
  return std::array{"robust", "sigma", "fixed"}.at(static_cast<std::size_t>(kind));
}

double Direction::cost_of(double value) const {
  return (higher_is_better ? -1 : 1) * std::log(std::max(value, min_value));
}

double Direction::value_of(double cost) const { return std::exp(higher_is_better ? -cost : cost); }

double Direction::percent_of(double cost_change) const {
  const double ratio = value_of(cost_change);
  const double percent = ratio > 1 / std::sqrt(min_value) ? std::numeric_limits<double>::infinity()
                                                          : 100 * (ratio - 1);
  return higher_is_better ? 0 - percent : percent;
}

double Direction::floor() const {
  static const std::array floors{std::log1p(floor_percent / 100),
                                 -std::log1p(-floor_percent / 100)};
  return floors.at(higher_is_better ? 1 : 0);
}

bool is_usual(double cost, const Band& band, Direction direction) {
  return band.rule == RuleKind::fixed ||
         cost - band.level <= std::max(direction.floor() / 3, 2 * band.noise);
}

double median_of_sorted(std::span<const double> sorted) {
  return std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
}

double noise_between_neighbours(std::span<const double> costs) {
  std::vector<double> steps;
  for (std::size_t at = 1; at < costs.size(); ++at)
    steps.push_back(std::abs(costs[at] - costs[at - 1]));
  const double rough = deviation_per_mad * median(steps);
  std::erase_if(steps, [&](double step) { return step > outlier_deviations * rough; });
  const double squares = std::inner_product(steps.begin(), steps.end(), steps.begin(), 0.0);
  return std::max(min_noise, std::sqrt(squares / static_cast<double>(2 * steps.size())));
}

Rule::Rule(RuleKind kind, std::size_t series, double sigmas) : kind_(kind), sigmas_(sigmas) {
  const double tail =
      std::min(false_alarms_per_check / static_cast<double>(std::max<std::size_t>(series, 1)),
               max_false_alarms_per_series);
  for (int freedom = 1; freedom < std::ssize(quantiles_); ++freedom) {
    quantiles_.at(freedom) = student_t_above(tail, freedom);
  }
}

Band Rule::band(std::span<const double> costs, Direction direction) const {
  const double floor = direction.floor();
  const double level = median_of_sorted(costs);
  if (kind_ == RuleKind::fixed || costs.size() < min_baseline_runs) {
    return {RuleKind::fixed, costs.size(), level, 0, floor, floor};
  }
  if (kind_ == RuleKind::sigma) return sigma_band(costs, direction, sigmas_);
  const std::span<const double> usual = without_outliers(costs, level, floor);
  return with_threshold({.rule = RuleKind::robust,
                         .runs = costs.size(),
                         .level = level,
                         .noise = sample_deviation(usual),
                         .noise_runs = usual.size()},
                        usual.size(), direction);
}

Band Rule::band_after(const Band& earlier, std::span<const double> costs,
                      Direction direction) const {
  Band later = earlier;
  later.runs = costs.size();
  later.level = median_of_sorted(costs);
  return with_threshold(later, costs.size(), direction);
}

Band Rule::with_threshold(Band band, std::size_t level_runs, Direction direction) const {
  // The deviation of the mean of two runs, less a median, whose variance is π/2 of a mean's.
  const double spread =
      band.noise * std::sqrt(0.5 + std::numbers::pi / 2 / static_cast<double>(level_runs));
  band.worse = band.better =
      std::max(direction.floor(), quantiles_.at(band.noise_runs - 1) * spread);
  return band;
}

}  // namespace distbench
