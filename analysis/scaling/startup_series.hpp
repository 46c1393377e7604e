#pragma once

#include <map>

#include "analysis/scaling/input_series.hpp"

namespace distbench {

/// The start-ups of a series' launches on one number of ranks.
struct StartupPoint {
  std::int64_t ranks = 0;
  std::size_t launches = 0;
  /// By phase: the median over the launches of the slowest rank's time, and their whole range.
  std::map<std::string, Estimate> seconds;
};

/// Only a launch's first point meets a fresh process, and only one on all of the launch's ranks has
/// an MPI_Init of its own size. Other points are left out, as are warm starts that were not.
std::vector<StartupPoint> startup_series(const Series& series, const Results& results);

}  // namespace distbench
