#pragma once

#include "tests/support/synthetic_history.hpp"

// Seeded histories, for the gate's error rates. Each series has normal noise of 0.3 to 3%, and one
// run in a hundred is a spike of 10 to 40%.

namespace distbench::test {

struct Trial {
  int series = 200;
  int runs = 40;
  RuleKind rule = RuleKind::robust;
  /// Whether a series to watch is measured again at once.
  bool reruns = false;
  /// Whether a suspect series gets a paired run instead, as in the pipeline.
  bool pairs = false;
  /// Whether a watch counts as an alarm, as it does for a tool that confirms nothing.
  bool watch_is_alarm = false;
};

inline constexpr const char* stepped_series = "series 0";

/// With a step, the first series has 1% noise, and is 7% slower in the last two runs.
SyntheticHistory seeded_history(const Trial& trial, unsigned seed, bool with_step);

/// The share of clean histories whose last check raises an alarm.
double false_alarm_rate(const Trial& trial, int histories);

/// The share of histories whose step is reported, at its own commit.
double catch_rate(const Trial& trial, int histories);

}  // namespace distbench::test
