#pragma once

#include <optional>
#include <string>

#include "analysis/scaling/loss.hpp"

namespace distbench {

/// A rank is named only if it is this far past the others.
inline constexpr double blame_threshold = 0.10;

/// A sentence that names the rank which holds the others up, with its host and GPU, if one does.
std::optional<std::string> blame_rank(const SeriesPoint& point);

/// Each rank's copy bandwidth, as a share of the baseline's.
std::optional<double> copy_ceiling_share(const SeriesPoint& point, const Series& series);

/// What lies behind one cause of a point's loss, as a sentence. Empty if nothing more is known.
std::string explain(Cause cause, const SeriesPoint& point, const Series& series);

}  // namespace distbench
