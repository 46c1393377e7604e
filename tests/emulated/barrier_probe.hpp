#pragma once

#include <vector>

#include "device/stream.hpp"
#include "device/view.hpp"

namespace distbench::test {

/// What a flux tile gives each cell of a grid of `size` with SyntheticFluxes, with its barrier or
/// not.
std::vector<double> outflows_by_tile(device::FluxTile tile, const Cell& size, bool has_barrier);

}  // namespace distbench::test
