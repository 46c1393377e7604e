#pragma once

#include <functional>
#include <vector>

#include "analysis/input/inputs.hpp"

namespace distbench::test {

/// A synthetic machine's step, in seconds. Ranks wait for the slowest within `waits_in`.
struct Step {
  double compute = 1;
  double halo = 0;
  double transpose = 0;
  double reduce = 0;
  /// The last rank but one takes this many times as long to compute.
  double slow_rank = 1;
  const char* waits_in = "step/halo";
  double copy_bytes_per_second = 32000;
  double sent_bytes = 1600;
};

/// On nodes of four ranks. A strong sweep has 1,000,000 cells in all.
Point point_with(std::int64_t ranks, const Step& step, const std::string& sweep = "weak",
                 const std::string& launch = "launch-a");

/// The points, with launches whose ranks have hosts and GPUs.
Inputs inputs_with(std::vector<Point> points);

Inputs synthetic_sweep(const std::string& sweep, const std::vector<std::int64_t>& counts,
                       const std::function<Step(double ranks)>& step);

}  // namespace distbench::test
