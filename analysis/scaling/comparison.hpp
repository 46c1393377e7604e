#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/scaling/input_series.hpp"

namespace distbench {

/// Launches differ by about this much, so a smaller change takes repeats to decide.
inline constexpr double min_sure_change = 0.03;

enum class Outcome { faster, slower, same, undecided };

const char* name_of(Outcome outcome);

struct Change {
  /// "step" for the timed pass, or a region.
  std::string name;
  double before_seconds = 0;
  double after_seconds = 0;
  /// After over before. A region that took no time on one side has none.
  std::optional<Estimate> ratio;
  Outcome outcome = Outcome::undecided;
};

/// Each side has a positive estimate for each of its launches.
Change judge_change(std::span<const Estimate> before, std::span<const Estimate> after);

struct PointComparison {
  /// A point of the later side.
  const Point* point = nullptr;
  std::size_t launches_before = 0;
  std::size_t launches_after = 0;
  std::vector<std::string> marks;
  /// The step, and then its regions.
  std::vector<Change> changes;
};

struct Comparison {
  std::vector<PointComparison> points;
  /// Sentences about the points that could not be compared.
  std::vector<std::string> left_out;
  bool any_key_shared = false;
};

/// Matches points by key. Where a side has several builds of a point, its latest counts.
Comparison compare(const Results& before, const Results& after);

}  // namespace distbench
