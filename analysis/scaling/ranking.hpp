#pragma once

#include <span>
#include <vector>

#include "results/estimate.hpp"

// Which of several timed things are slower than the fastest, allowing for how many there are.

namespace distbench {

enum class Standing { best, tied, slower };

const char* name_of(Standing standing);

struct Ranked {
  /// The median of its repeats.
  double seconds = 0;
  Standing standing = Standing::tied;
};

/// Each entry has one or more repeats. If all entries are truly equal, the chance that any is
/// called slower is at most 5%. `winner` is the best, if that has been decided already.
std::vector<Ranked> rank_entries(std::span<const std::vector<Estimate>> entries, bool is_noiseless,
                                 std::optional<std::size_t> winner = {});

}  // namespace distbench
