#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "results/median_interval.hpp"

namespace distbench {

/// A positive value, and the range that it may lie in.
struct Estimate {
  double value = 0;
  std::optional<Interval> interval;

  /// The interval's longer side.
  [[nodiscard]] double margin() const { return std::max(high() - value, value - low()); }
  /// Its standard error, as a share of it. A 95% interval is four of those wide.
  [[nodiscard]] double relative_error() const { return (high() - low()) / (4 * value); }
  [[nodiscard]] double low() const { return interval ? interval->low : value; }
  [[nodiscard]] double high() const { return interval ? interval->high : value; }
};

Estimate estimate_of(const MedianEstimate& median);

/// The median of some launches' values, with an interval that covers every one of theirs.
Estimate pool(std::span<const Estimate> launches);

Estimate scaled(const Estimate& estimate, double factor);

/// Its interval is the widest that the two allow, and is missing if either is.
Estimate ratio(const Estimate& numerator, const Estimate& denominator);

}  // namespace distbench
