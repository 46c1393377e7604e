#pragma once

#include <span>
#include <vector>

#include "host/gpu_description.hpp"
#include "host/host_probe.hpp"
#include "parallel/communicator.hpp"

namespace distbench {

/// Where one rank runs.
struct RankSite {
  int world_rank = 0;
  /// The world rank of its node's first rank. Host names need not be distinct.
  int node = 0;
  int threads = 1;
  HostDescription host;
  GpuDescription gpu;
};

using Sites = std::span<const RankSite>;

/// Collective. Every rank's site, on the root.
std::vector<RankSite> gather_sites(const Communicator& ranks, RankSite own);

}  // namespace distbench
