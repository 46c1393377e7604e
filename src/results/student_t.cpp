#include "results/student_t.hpp"

#include <cmath>
#include <numbers>

namespace distbench {
namespace {

/// The probability that |t| is under √freedom tan(angle). It is a finite series in the cosine.
double probability_within(double angle, int freedom) {
  const bool odd = freedom % 2 == 1;
  const double cosine = std::cos(angle);
  double term = odd ? cosine : 1;
  double series = 0;
  for (int power = odd ? 1 : 0; power <= freedom - 2; power += 2) {
    series += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return odd ? 2 / std::numbers::pi * (angle + std::sin(angle) * series) : std::sin(angle) * series;
}

}  // namespace

double student_t_above(double tail, int degrees_of_freedom) {
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 52; ++halving) {
    const double middle = (low + high) / 2;
    (probability_within(middle, degrees_of_freedom) < 1 - 2 * tail ? low : high) = middle;
  }
  return std::sqrt(degrees_of_freedom) * std::tan(low);
}

}  // namespace distbench
