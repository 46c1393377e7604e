#pragma once

#include "analysis/document/json.hpp"
#include "analysis/scaling/paired_run.hpp"

namespace distbench {

/// The verdict, its change and its region. All but the verdict are null if there is no point.
Json paired_change_json(const PairedPoint* point);

/// The same of the leading point, and then of each.
Json paired_run_json(const PairedRun& run);

}  // namespace distbench
