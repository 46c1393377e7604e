#pragma once

#include "analysis/gate/judge.hpp"

namespace distbench {

/// A region or a kernel that takes longer.
struct Growth {
  std::string name;
  double seconds_before = 0;
  double seconds_after = 0;
  /// Otherwise the times are per step.
  bool per_call = false;
};

/// What lies behind a watch or a regression.
struct Explanation {
  std::optional<Growth> region;
  std::optional<Growth> kernel;
  /// The copy ceiling's change, if it fell along with the series.
  std::optional<double> ceiling_percent;
  /// Those that the baseline's last run did not have.
  std::vector<std::string> new_warnings;
};

Explanation explain(const History& history, const Judgement& judgement);

/// "+10.2%", "2.7 times faster", or words where the change is from or to zero.
std::string format_change(double percent, const Metric& metric);

/// In a unit as normalise_unit() gives it.
std::string format_value(double value, const std::string& unit);

/// Whether commits with no run may lie between the last good one and the first bad one.
bool is_range(const Judgement& judgement);

/// For a series that is_excused().
std::string excuse_for(const Judgement& judgement);

/// All that a maintainer needs to know of a flagged series, but its name.
std::vector<std::string> sentences_on(const Judgement& judgement, const Explanation& explanation);

}  // namespace distbench
