#include "simulator/simulated_platform.hpp"

#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>

#include <algorithm>

#include "simulator/cluster.hpp"

namespace distbench {

SimulatedPlatform::SimulatedPlatform(const std::string& cluster_name, std::int64_t nodes)
    : model_("simulated " + cluster_name), free_bytes_(describe_host().free_bytes / nodes) {}

double SimulatedPlatform::seconds() const { return simgrid_get_clock(); }

void SimulatedPlatform::sleep(double duration) const {
  // SimGrid's clock goes no finer.
  constexpr double tick_seconds = 1e-9;
  sg_actor_sleep_for(std::max(duration, tick_seconds));
}

HostDescription SimulatedPlatform::host() const {
  const SimulatedRank& rank = this_rank();
  return {.name = sg_host_get_name(rank.host),
          .cpu_model = model_,
          .cpus = {rank.core},
          .cores = {rank.core},
          .free_bytes = free_bytes_};
}

std::optional<Speeds> SimulatedPlatform::described_speeds() const {
  const SimulatedRank& rank = this_rank();
  const double speed = sg_host_get_speed(rank.host) * sg_host_get_available_speed(rank.host);
  return Speeds{speed * rank.bytes_per_operation, speed};
}

void SimulatedPlatform::charge_for(double bytes, double operations) const {
  const Speeds speeds = *described_speeds();
  sleep(this_rank().launch_seconds +
        std::max(bytes / speeds.bytes_per_second, operations / speeds.operations_per_second));
}

}  // namespace distbench
