#pragma once

#include <functional>
#include <optional>

// Finds the fastest of a grid of settings. It is pure, so ranks that are given the same times
// agree.

namespace distbench {

/// A setting's place in the grid.
struct Entrant {
  std::size_t partition = 0;
  std::size_t method = 0;

  auto operator<=>(const Entrant&) const = default;
};

struct TrialTimes {
  double step_seconds = 0;
  /// What the whole trial took.
  double cost_seconds = 0;
  /// What all the trials may take, if this one wins.
  double budget_seconds = 0;
};

struct RaceRules {
  /// The first of each is the default, and the rest are in order of promise.
  std::size_t partitions = 1;
  std::size_t methods = 1;
  /// One trial of a setting then says all.
  bool is_noiseless = false;
};

/// `trial` gives nothing for a setting that cannot run. If none can, the default wins.
Entrant run_race(const RaceRules& rules,
                 const std::function<std::optional<TrialTimes>(const Entrant&)>& trial);

}  // namespace distbench
