#pragma once

#include <functional>

#include "device/stream.hpp"

namespace distbench {

/// The seconds of a step with each shape of flux tile.
struct FluxTileTrial {
  double edges_seconds = 0;
  double apron_seconds = 0;

  [[nodiscard]] device::FluxTile faster() const {
    return apron_seconds < edges_seconds ? device::FluxTile::apron : device::FluxTile::edges;
  }
};

/// Runs that many steps with that shape, and returns the slowest rank's elapsed seconds.
using TimeTileBatch = std::function<double(device::FluxTile tile, std::int64_t steps)>;

/// It is pure, so ranks that are given the same times keep the same shape.
FluxTileTrial try_flux_tiles(const TimeTileBatch& time_batch);

const char* name_of(device::FluxTile tile);

}  // namespace distbench
