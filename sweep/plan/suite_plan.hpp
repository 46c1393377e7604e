#pragma once

#include "cases/catalogue.hpp"
#include "sweep/plan/planned_point.hpp"

namespace distbench {

/// The plan of the request, or of each group of its suite in turn, whose text it must hold. Throws
/// InputError.
Plan plan_launch(const Request& request, const Catalogue& catalogue, int world_size);

/// Throws InputError unless each group's every value is in a runnable point.
void check_groups(const Plan& plan);

/// Leaves each point once, with the names of all of its groups.
void merge_groups(Plan& plan);

}  // namespace distbench
