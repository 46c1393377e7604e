#pragma once

#include "analysis/document/document.hpp"
#include "analysis/scaling/paired_run.hpp"

namespace distbench {

/// "+10.2% (+8.1% to +12.3%) in 6 pairs".
std::string describe_paired_change(const PairedChange& change);

/// "The region step/halo grew from …", or "".
std::string describe_region_growth(const PairedPoint& point);

Document paired_report(const PairedRun& run);

}  // namespace distbench
