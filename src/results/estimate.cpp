#include "results/estimate.hpp"

#include <vector>

#include "results/statistics.hpp"

namespace distbench {

Estimate estimate_of(const MedianEstimate& median) { return {median.median, median.interval}; }

Estimate pool(std::span<const Estimate> launches) {
  if (launches.size() == 1) return launches.front();
  std::vector<double> values;
  Interval spread{launches.front().low(), launches.front().high()};
  for (const Estimate& launch : launches) {
    values.push_back(launch.value);
    spread = {std::min(spread.low, launch.low()), std::max(spread.high, launch.high())};
  }
  return {median(values), spread};
}

Estimate scaled(const Estimate& estimate, double factor) {
  Estimate product{estimate.value * factor};
  if (estimate.interval) product.interval = {estimate.low() * factor, estimate.high() * factor};
  return product;
}

Estimate ratio(const Estimate& numerator, const Estimate& denominator) {
  Estimate quotient{numerator.value / denominator.value};
  if (numerator.interval && denominator.interval) {
    quotient.interval = {numerator.low() / denominator.high(),
                         numerator.high() / denominator.low()};
  }
  return quotient;
}

}  // namespace distbench
