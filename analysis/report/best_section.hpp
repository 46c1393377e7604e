#pragma once

#include "analysis/document/document.hpp"
#include "analysis/scaling/best_settings.hpp"

namespace distbench {

/// A table for each problem that has several settings, or nothing if none has.
std::vector<Block> best_tables(const std::vector<RankedProblem>& problems);

/// The same, in a sentence for each.
Bullets best_sentences(const std::vector<RankedProblem>& problems);

/// What `distbench-report best` prints. `left_out` are the points that have no time.
Document best_report(const std::vector<RankedProblem>& problems,
                     const std::vector<std::string>& left_out);

}  // namespace distbench
