#include "cases/nonhydrostatic/setup.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace distbench::nonhydrostatic {
namespace {

double height(const Triple& size) { return spacing(size) * static_cast<double>(size[2]); }

/// At rest, with ripples of up to a tenth of the difference between the walls.
FlowWaves heated_layer(const Triple& size) {
  WaveSet ripples = test_waves(size);
  ripples.mean = 0;
  for (Wave& wave : ripples.waves) wave.amplitude *= 0.1 / height(size);
  return {WaveSet{}, WaveSet{}, WaveSet{}, ripples};
}

}  // namespace

double spacing(const Triple& size) {
  return 2 * std::numbers::pi / static_cast<double>(std::ranges::max(size));
}

FlowWaves taylor_green(const Triple& size, bool flat) {
  std::array<double, 3> half_cell{};
  for (int axis = 0; axis < 3; ++axis) {
    half_cell[axis] = std::numbers::pi / static_cast<double>(size[axis]);
  }
  const double sine = -std::numbers::pi / 2;
  const Triple wavenumber{1, 1, flat ? 0 : 1};
  const double z_phase = flat ? 0 : half_cell[2];
  const double x_difference = std::sin(half_cell[0]);
  const double y_difference = std::sin(half_cell[1]);
  const double scale = 1 / std::max(x_difference, y_difference);
  FlowWaves flow;
  flow[0].waves[0] = {scale * y_difference, wavenumber, {sine, half_cell[1], z_phase}};
  flow[1].waves[0] = {-scale * x_difference, wavenumber, {half_cell[0], sine, z_phase}};
  return flow;
}

Setup Setup::from(const Settings& options) {
  Setup setup{.method = AdvectionMethod::from(options),
              .time_scheme = time_scheme_from(options),
              .uses_fft = options.at("solver") == "fft",
              .iterations = std::stoi(options.at("iterations")),
              .walls = options.at("boundary") == "walls",
              .has_eddies = options.at("closure") == "smagorinsky",
              .convects = options.at("flow") == "convection",
              .viscosity = 1 / std::stod(options.at("reynolds"))};
  if (setup.convects) setup.start = heated_layer;
  return setup;
}

double Setup::time_step(const Triple& size) const {
  // The three components' speeds add up to about 2 at most.
  const double cell = spacing(size);
  return courant_limit(time_scheme) / (2 / cell + 6 * viscosity / (cell * cell));
}

double Setup::instability(const Triple& size) const {
  return convects ? 1 / (height(size) * height(size)) : 0;
}

}  // namespace distbench::nonhydrostatic
