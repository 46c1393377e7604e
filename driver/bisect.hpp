#pragma once

#include "driver/plan.hpp"

namespace distbench::driver {

/// Finds the first slow commit, and prints it. Returns the exit status.
int run_bisect(const Request& request, const RankParts& parts);

}  // namespace distbench::driver
