#pragma once

#include "machine/launch_record.hpp"
#include "sweep/plan/planned_point.hpp"
#include "sweep/preflight/machine.hpp"

namespace distbench {

/// What was built in, in the order that --version shows it. Needs neither MPI nor a device.
std::vector<std::pair<std::string, std::string>> build_facts();

Launch describe_launch(const Request& request, const std::vector<RankSite>& sites,
                       const Plan& plan);

}  // namespace distbench
