#pragma once

#include <vector>

#include "device/runtime.hpp"
#include "machine/sites.hpp"

namespace distbench {

/// The launch's ranks, renumbered node by node, so that a point's first p fill as few nodes as
/// they can.
struct Machine {
  Communicator ranks;
  bool leads_node = false;
  std::string host;
  /// One for each rank, on the root alone.
  std::vector<RankSite> sites;
};

/// Collective. `node` is world.node(), and the device's session has begun.
Machine survey_machine(const Communicator& world, const Communicator& node);

}  // namespace distbench
