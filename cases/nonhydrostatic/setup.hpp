#pragma once

#include <functional>

#include "cases/numerics/advection_stage.hpp"
#include "cases/numerics/time_scheme.hpp"
#include "cases/waves.hpp"

namespace distbench::nonhydrostatic {

/// u, v, w, and the buoyancy if there is one.
using FlowWaves = std::array<WaveSet, 4>;

/// Cells are cubes, and the box's longest side is 2π.
double spacing(const Triple& size);

/// The Taylor-Green vortex, with no divergence on the grid. A flat one is the same at every z.
FlowWaves taylor_green(const Triple& size, bool flat = false);

/// All that decides what the model computes. The options choose part of it, and tests the rest.
struct Setup {
  static Setup from(const Settings& options);

  [[nodiscard]] int field_count() const { return convects ? 4 : 3; }
  [[nodiscard]] std::vector<std::string> field_names() const {
    std::vector<std::string> names{"u", "v", "w", "b"};
    names.resize(field_count());
    return names;
  }
  [[nodiscard]] double time_step(const Triple& size) const;
  /// How fast the buoyancy of the fluid at rest falls with height. Free fall then has a speed of 1.
  [[nodiscard]] double instability(const Triple& size) const;

  AdvectionMethod method;
  TimeScheme time_scheme = TimeScheme::rk3;
  bool uses_fft = true;
  int iterations = 30;
  bool walls = false;
  bool has_eddies = false;
  bool convects = false;
  /// Buoyancy diffuses as fast.
  double viscosity = 1.0 / 1600;
  std::function<FlowWaves(const Triple& size)> start = [](const Triple& size) {
    return taylor_green(size);
  };
};

}  // namespace distbench::nonhydrostatic
