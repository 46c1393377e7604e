#include "cases/advection/swirl.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace distbench {

std::array<WaveSet, 3> swirl(const Triple& global_size) {
  constexpr std::array strengths{0.5, 0.5, -1.0};
  constexpr std::array drifts{0.25, 0.2, 0.3};
  constexpr double pi = std::numbers::pi;
  // One cell across has no room for a vortex.
  const bool swirls = std::ranges::min(global_size) > 1;

  std::array<WaveSet, 3> velocity{};
  for (int component = 0; component < 3; ++component) {
    const auto cells = static_cast<double>(global_size[component]);
    Wave& wave = velocity[component].waves.front();
    velocity[component].mean = drifts[component] * cells;
    // Across a cell, the sine changes by 2 sin(π / cells) times the cosine at its centre.
    wave.amplitude = swirls ? strengths[component] * pi / std::sin(pi / cells) : 0;
    for (int axis = 0; axis < 3; ++axis) {
      wave.wavenumber[axis] = 1;
      wave.phase[axis] = axis == component ? -pi / 2 : pi / static_cast<double>(global_size[axis]);
    }
  }
  return velocity;
}

double time_step_for(const std::array<WaveSet, 3>& velocity, double courant) {
  double cells_per_time = 0;
  for (const WaveSet& component : velocity) cells_per_time += component.bound();
  return courant / cells_per_time;
}

}  // namespace distbench
