#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

// The gate works in costs: the logarithm of a value, negated where higher is better. So more is
// always worse, and a difference is a ratio.

namespace distbench {

enum class RuleKind { robust, sigma, fixed };

std::string_view to_text(RuleKind kind);

inline constexpr double floor_percent = 3;
inline constexpr std::size_t min_baseline_runs = 5;
inline constexpr std::size_t max_baseline_runs = 30;
/// A normal distribution's deviation, over its median absolute deviation.
inline constexpr double deviation_per_mad = 1.4826;

/// Which way a metric points.
struct Direction {
  bool higher_is_better = false;

  /// For a value that is not negative.
  [[nodiscard]] double cost_of(double value) const;
  [[nodiscard]] double value_of(double cost) const;
  /// The change in value, as a percentage that is positive for worse. Infinite from zero.
  [[nodiscard]] double percent_of(double cost_change) const;
  /// The new value over the old, from such a percentage.
  [[nodiscard]] double ratio_of(double percent) const {
    return 1 + (higher_is_better ? -percent : percent) / 100;
  }
  /// The same as a factor for the worse, which is on one scale for times and rates.
  [[nodiscard]] double slowdown_of(double percent) const {
    return higher_is_better ? 1 / ratio_of(percent) : ratio_of(percent);
  }
  /// floor_percent as a change in cost.
  [[nodiscard]] double floor() const;
};

/// What a series' next run is held against.
struct Band {
  RuleKind rule = RuleKind::fixed;
  std::size_t runs = 0;
  double level = 0;
  /// One run's deviation. Zero under the fixed rule.
  double noise = 0;
  /// A run is outside if its cost is more than this above the level, or more than that below it.
  double worse = 0;
  double better = 0;
  /// How many runs the noise is known from.
  std::size_t noise_runs = 0;
};

class Rule {
 public:
  /// `series` is how many a check compares, since each is another chance of a false alarm.
  Rule(RuleKind kind, std::size_t series, double sigmas = 2);

  [[nodiscard]] RuleKind kind() const { return kind_; }
  [[nodiscard]] double sigmas() const { return sigmas_; }

  /// The standard errors that noise alone seldom passes, in so many series.
  [[nodiscard]] double quantile(std::size_t freedom) const { return quantiles_.at(freedom); }

  /// `costs` are sorted, and number from 1 to max_baseline_runs.
  [[nodiscard]] Band band(std::span<const double> costs, Direction direction) const;

  /// For a level too new to know its own noise, which takes that of the robust band before it.
  [[nodiscard]] Band band_after(const Band& earlier, std::span<const double> costs,
                                Direction direction) const;

 private:
  [[nodiscard]] Band with_threshold(Band band, std::size_t level_runs, Direction direction) const;

  RuleKind kind_;
  double sigmas_;
  /// By degrees of freedom.
  std::array<double, max_baseline_runs> quantiles_{};
};

/// Whether one of a baseline's runs was no slower than its noise explains.
bool is_usual(double cost, const Band& band, Direction direction);

double median_of_sorted(std::span<const double> sorted);

/// One run's deviation, from the steps between two or more, which few changes or spikes disturb.
double noise_between_neighbours(std::span<const double> costs);

}  // namespace distbench
