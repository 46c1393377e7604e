#pragma once

#include <functional>
#include <random>
#include <string>

#include "results/results.hpp"

namespace distbench::test {

/// A full, valid point of 1,000 cells per rank, whose steps all took `seconds`.
Point synthetic_point(std::int64_t ranks, double seconds, const std::string& launch = "launch-a");

/// Every part, for a ring of ranks whose steps take `seconds`, and of which the first is
/// sometimes slow.
Evidence synthetic_evidence(std::int64_t ranks, double seconds);

/// The points, and a launch of one build for each launch that they name.
Results synthetic_results(std::vector<Point> points);

/// Skewed step times whose true median is 1, with the given correlation between neighbours.
class NoisyTimes {
 public:
  NoisyTimes(unsigned seed, double spread, double correlation)
      : random_(seed), spread_(spread), correlation_(correlation), state_(normal_(random_)) {}

  double next();

 private:
  std::mt19937 random_;
  std::normal_distribution<double> normal_;
  double spread_;
  double correlation_;
  double state_;
};

/// The message of the InputError that `action` throws, or "no error".
std::string input_error_of(const std::function<void()>& action);

}  // namespace distbench::test
