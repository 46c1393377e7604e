#include "results/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "results/statistics.hpp"
#include "results/student_t.hpp"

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

Estimate divided(const Estimate& estimate, double divisor) {
  return ratio(estimate, {divisor, Interval{divisor, divisor}});
}

Estimate ratio(const Estimate& numerator, const Estimate& denominator) {
  Estimate quotient{numerator.value / denominator.value};
  if (numerator.interval && denominator.interval) {
    quotient.interval = {numerator.low() / denominator.high(),
                         numerator.high() / denominator.low()};
  }
  return quotient;
}

double student_t(double degrees_of_freedom) {
  return student_t_above(0.025, static_cast<int>(std::clamp(degrees_of_freedom, 1.0, 1e4)));
}

}  // namespace distbench
