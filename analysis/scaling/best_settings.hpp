#pragma once

#include "analysis/scaling/ranking.hpp"
#include "results/series.hpp"

// Sorts points into problems, and ranks the settings that each was run with.

namespace distbench {

/// A case's options and precision change its answer, and so belong to its problem. Those of another
/// program are taken for settings. These name the exceptions: options, or "precision".
struct ProblemRule {
  std::vector<std::string> varied;
  std::vector<std::string> kept_apart;
};

struct RankedSetting : Ranked {
  Settings settings;
  std::size_t repeats = 0;
  std::vector<std::string> marks;
};

struct RankedProblem {
  /// Without its settings.
  PointKey key;
  std::int64_t nodes = 0;
  /// Whether the repeats are the brief trials of --tune.
  bool is_by_trials = false;
  /// The best, and then the rest by their times. Never empty.
  std::vector<RankedSetting> entries;

  [[nodiscard]] std::string name() const;
  /// Those that differ between the entries.
  [[nodiscard]] std::vector<std::string> varied_settings() const;
};

/// Throws InputError if the rule names what no point has.
std::vector<RankedProblem> rank_settings(const std::vector<Series>& all_series,
                                         const Results& results, const ProblemRule& rule = {});

}  // namespace distbench
