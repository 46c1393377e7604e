#include "sweep/measure/flux_tile_trial.hpp"

#include <array>
#include <map>
#include <vector>

#include "results/statistics.hpp"
#include "timing/batches.hpp"

namespace distbench {

FluxTileTrial try_flux_tiles(const TimeTileBatch& time_batch) {
  using enum device::FluxTile;
  // Long enough to hide a batch's barrier, and for three rounds to outlast a brief disturbance.
  constexpr double batch_seconds = 0.005;
  const std::int64_t steps = repeats_lasting(batch_seconds, time_batch(edges, 1), 1000);
  // Each goes first in turn, so that a clock that is still rising favours neither.
  constexpr std::array order{edges, apron, apron, edges, edges, apron};
  std::size_t turn = 0;
  const auto next_tile = [&](std::int64_t count) { return time_batch(order.at(turn++), count); };
  const std::vector<double> seconds = time_batches(steps, next_tile, order.size());
  std::map<device::FluxTile, std::vector<double>> by_tile;
  for (std::size_t i = 0; i < order.size(); ++i) by_tile[order[i]].push_back(seconds[i]);
  return {median(by_tile[edges]), median(by_tile[apron])};
}

const char* name_of(device::FluxTile tile) {
  return tile == device::FluxTile::apron ? "apron" : "edges";
}

}  // namespace distbench
