#include "sweep/preflight/machine.hpp"

#include "host/platform.hpp"
#include "parallel/agreement.hpp"

namespace distbench {
Machine survey_machine(const Communicator& world, const Communicator& node) {
  RankSite own{.world_rank = world.rank(), .node = static_cast<int>(node.min(world.rank()))};
  all_or_none(world, [&] {
    own.threads = device::host_threads();
    own.host = platform().host();
    own.gpu = device::describe_gpu();
  });

  const Communicator ranks = world.ordered_by(own.node);
  return {ranks, node.is_root(), own.host.name, gather_sites(ranks, own)};
}

}  // namespace distbench
