#pragma once

#include "application/gathering.hpp"
#include "driver/plan.hpp"
#include "driver/process.hpp"

namespace distbench::driver {

/// Where a program that uses distbench::timing is told to save its point.
inline constexpr const char* own_results_file = "own.h5";

/// How the reason begins, for a program that ran well with no MPI.
inline constexpr const char* no_mpi_reason = "it never called MPI_Init";

/// For a launch that did not end well.
std::string why_it_ended(const Ending& ending, const Request& request);

/// The point that a launch gave, from the files in its folder, with no ID yet. If the launch itself
/// went wrong, the point is stopped_by_abort.
application::Gathered read_outcome(const Request& request, const PlannedPoint& planned,
                                   const Ending& ending, const std::filesystem::path& folder);

}  // namespace distbench::driver
