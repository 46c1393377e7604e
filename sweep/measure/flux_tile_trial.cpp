#include "sweep/measure/flux_tile_trial.hpp"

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
  std::size_t turn = 0;
  const auto next_tile = [&](std::int64_t count) {
    return time_batch(++turn % 4 < 2 ? FluxTile::edges : FluxTile::apron, count);
  };
  const std::vector<double> seconds = time_batches(steps, next_tile, 6);
  return {median(std::array{seconds[0], seconds[3], seconds[4]}),
          median(std::array{seconds[1], seconds[2], seconds[5]})};
}

const char* name_of(device::FluxTile tile) {
  return tile == device::FluxTile::apron ? "apron" : "edges";
}

}  // namespace distbench
