#pragma once

#include "analysis/causes/diagnosis.hpp"

namespace distbench {

/// A rank is named only if it is this far past the others.
inline constexpr double blame_threshold = 0.10;

/// "" if the launch does not say.
std::string host_of(const SeriesPoint& point, std::size_t rank);
/// "rank 3 (host node2, GPU-1a2b)".
std::string describe_rank(const SeriesPoint& point, std::size_t rank);

std::vector<std::size_t> ranks_over(const std::vector<double>& values, double threshold);

/// Names the rank and its host if `ranks` are one, or the host alone if they are at least half of
/// one host's, and there are others.
void locate(Diagnosis& diagnosis, const SeriesPoint& point, const std::vector<std::size_t>& ranks);

/// The ranks that hold the others up over the whole run.
struct SlowRanks {
  std::vector<std::size_t> ranks;
  /// They have more cells, and need not be slow.
  bool is_partition = false;
  /// Most of their excess is in regions that most ranks never enter.
  bool has_own_regions = false;
  /// Empty if no rank stands out.
  std::string sentence;
};

SlowRanks find_slow_ranks(const SeriesPoint& point);

}  // namespace distbench
