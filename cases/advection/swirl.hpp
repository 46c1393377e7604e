#pragma once

#include <array>

#include "cases/waves.hpp"

namespace distbench {

/// A steady flow in a periodic unit cube: Taylor and Green's vortex, carried by a slower drift.
///
///   u = a sin X cos Y cos Z + 0.25
///   v = b cos X sin Y cos Z + 0.2
///   w = c cos X cos Y sin Z + 0.3
///
/// with (X, Y, Z) = 2π (x, y, z). The amplitudes are near (0.5, 0.5, -1), and make the flows
/// through each cell's faces cancel exactly. Components are on lower faces, in cells per unit of
/// time.
std::array<WaveSet, 3> swirl(const Triple& global_size);

/// The time step at which the components' largest Courant numbers add up to `courant`.
double time_step_for(const std::array<WaveSet, 3>& velocity, double courant);

}  // namespace distbench
