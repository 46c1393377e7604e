#include "sweep/measure/flux_tile_trial.hpp"

#include <map>
#include <vector>

#include "results/statistics.hpp"
#include "timing/batches.hpp"

namespace distbench {

FluxTileTrial try_flux_tiles(const TimeTileBatch& time_batch) {
  using device::FluxTile;
  // Long enough to hide a batch's barrier, and for three rounds to outlast a brief disturbance.
  constexpr double batch_seconds = 0.005;
  const std::int64_t steps = repeats_lasting(batch_seconds, time_batch(FluxTile::edges, 1), 1000);
  // Each goes first in turn, so that a clock that is still rising favours neither.
  std::map<FluxTile, std::vector<double>> step_seconds;
  for (const FluxTile tile : {FluxTile::edges, FluxTile::apron, FluxTile::apron, FluxTile::edges,
                              FluxTile::edges, FluxTile::apron}) {
    step_seconds[tile].push_back(time_batch(tile, steps) / static_cast<double>(steps));
  }
  return {median(step_seconds[FluxTile::edges]), median(step_seconds[FluxTile::apron])};
}

const char* name_of(device::FluxTile tile) {
  return tile == device::FluxTile::apron ? "apron" : "edges";
}

}  // namespace distbench
