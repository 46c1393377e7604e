#pragma once

#include "sweep/tune/race.hpp"

#include "tests/support/seeded_launches.hpp"

namespace distbench::test {

/// Each partition and each method adds up to `spread` to the time, and each pair of them a third of
/// that on its own.
struct SeededGrid {
  RaceRules rules{10, 2};
  double spread = 0.2;
  /// In trials.
  double budget = 100;
};

/// The share of seeded races whose winner is truly within 2% of the best.
double good_choice_share(const SeededGrid& grid, int races);

}  // namespace distbench::test
