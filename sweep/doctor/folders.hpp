#pragma once

#include "sweep/doctor/findings.hpp"
#include "sweep/preflight/machine.hpp"
#include "sweep/request/request.hpp"

namespace distbench {

/// Collective. Whether the root can write results, and every node snapshots, in one shared folder.
std::vector<Check> folder_checks(const Request& request, const Machine& machine);

}  // namespace distbench
