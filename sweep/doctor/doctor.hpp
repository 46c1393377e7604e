#pragma once

#include "cases/catalogue.hpp"
#include "sweep/preflight/machine.hpp"
#include "sweep/request/request.hpp"

namespace distbench {

/// Collective. `distbench doctor`: every rank returns the exit status, or throws AgreedError.
int run_doctor(const Request& request, const Catalogue& catalogue, const Machine& machine);

}  // namespace distbench
