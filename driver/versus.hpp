#pragma once

#include "driver/plan.hpp"

namespace distbench::driver {

/// Alternates the old command and the new, saves their launches, and prints the verdict. Returns
/// the exit status.
int run_versus(const Request& request, const RankParts& parts);

}  // namespace distbench::driver
