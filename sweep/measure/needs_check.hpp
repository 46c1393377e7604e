#pragma once

#include "cases/case.hpp"

namespace distbench {

/// Throws InputError if a simulation has asked more of its domain than its case said it would. The
/// memory plan and the size of the copy ceiling would then be wrong.
void check_needs(const CaseNeeds& needs, Domain& domain, const Simulation& simulation);

}  // namespace distbench
