#pragma once

#include "cases/catalogue.hpp"
#include "sweep/plan/planned_point.hpp"

namespace distbench {

/// The product of the request's lists, without duplicates. Impossible combinations stay, each with
/// its refusal. Throws InputError for a name or value that the catalogue does not know.
Plan make_plan(const Request& request, const Catalogue& catalogue, int world_size);

/// Throws InputError if a value that the user gave is in no runnable point, or if there is none.
void check_every_value_runs(const Request& request, const Plan& plan);

/// Throws InputError if a results file could not hold it.
void check_plan_size(const Plan& plan);

/// Each point as often as it is repeated. Every other round runs backwards, so that a drift falls
/// on all alike.
Plan in_rounds(const Plan& plan);

/// The powers of two below the world's size, and that size.
std::vector<int> default_rank_counts(int world_size);

}  // namespace distbench
