#pragma once

#include <optional>
#include <span>

namespace distbench {

/// With five, even the whole range holds the median only 94% of the time.
inline constexpr std::size_t min_samples_for_interval = 6;

struct Interval {
  double low = 0;
  double high = 0;
};

struct MedianEstimate {
  double median = 0;
  /// The distribution-free 95% interval. Too few samples have none.
  std::optional<Interval> interval;
  /// However neighbours were merged, they could not be shown to be independent, so the interval
  /// may be too narrow.
  bool correlated = false;

  /// The interval's longer side, as a share of the median.
  [[nodiscard]] std::optional<double> relative_margin() const;
};

/// `samples` are in the order taken, and there is at least one.
MedianEstimate estimate_median(std::span<const double> samples);

}  // namespace distbench
