#pragma once

#include <span>

#include "analysis/scaling/comparison.hpp"

// What launches in alternation say of a change. The test may be repeated after every pair.

namespace distbench {

/// A paired run goes on to so many pairs, however clear the first ones look.
inline constexpr std::size_t min_pairs = 5;

struct PairedChange {
  std::size_t pairs = 0;
  /// New over old, with a 99% interval from two pairs on.
  Estimate ratio{1};
  Outcome outcome = Outcome::undecided;

  [[nodiscard]] double percent() const { return 100 * (ratio.value - 1); }
  [[nodiscard]] bool is_settled() const {
    return pairs >= min_pairs && outcome != Outcome::undecided;
  }
};

/// Each ratio is one pair's new time over its old. `points` are judged in all, and each is another
/// chance of a false alarm.
PairedChange judge_pairs(std::span<const double> ratios, std::size_t points = 1);

}  // namespace distbench
