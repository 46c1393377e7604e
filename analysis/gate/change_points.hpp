#pragma once

#include <span>
#include <vector>

#include "analysis/gate/rule.hpp"
#include "analysis/history/history.hpp"

namespace distbench {

struct LevelShift {
  /// The last cost at the old level, and the first at the new one.
  std::size_t last_before = 0;
  std::size_t first_after = 0;
  /// Medians.
  double before = 0;
  double after = 0;
};

/// Where the level moves by `floor` or more, and stays. `series` is how many are searched in all.
std::vector<LevelShift> level_shifts(std::span<const double> costs, double floor,
                                     std::size_t series);

struct ChangePoint {
  const HistorySeries* series = nullptr;
  const Sample* last_before = nullptr;
  const Sample* first_after = nullptr;
  double before = 0;
  double after = 0;
  /// Positive is worse.
  double percent = 0;
  /// Null if it was not accepted.
  const Acceptance* acceptance = nullptr;
};

/// Those of every series that gates, on main, oldest first.
std::vector<ChangePoint> change_points(const History& history);

}  // namespace distbench
