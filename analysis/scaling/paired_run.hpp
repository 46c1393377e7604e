#pragma once

#include "analysis/scaling/paired_change.hpp"

// The points that an old and a new command measured in alternation, matched and judged.

namespace distbench {

struct RegionGrowth {
  std::string name;
  double old_seconds = 0;
  double new_seconds = 0;
};

struct PairedPoint {
  /// By pair. Never empty.
  std::vector<const Point*> old_points;
  std::vector<const Point*> new_points;
  /// Whether the times are those that the program printed.
  bool uses_own_time = false;
  /// The new command's median, and the old time that the change implies.
  double new_seconds = 0;
  double old_seconds = 0;
  PairedChange change;
  /// If it is slower, the region that explains that, as deep as one does.
  std::optional<RegionGrowth> region;

  [[nodiscard]] const PointKey& key() const { return new_points.front()->key; }
};

struct PairedRun {
  std::vector<PairedPoint> points;
  /// Sentences on what only one command measured.
  std::vector<std::string> left_out;

  /// Slower if any point is; or else undecided if any is; or else faster if any is.
  [[nodiscard]] Outcome outcome() const;
  /// The point with that outcome and the largest change. Null if there are no points.
  [[nodiscard]] const PairedPoint* leading_point() const;
};

/// The value of pair_fact for both launches of a pair.
std::string pair_name(const std::string& run_id, std::size_t pair);

/// The IDs of the paired runs that the results have launches of, oldest first.
std::vector<std::string> paired_run_ids(const Results& results);

/// It points into the results.
PairedRun judge_paired_run(const Results& old_side, const Results& new_side,
                           const std::string& run_id);

}  // namespace distbench
