#pragma once

#include <functional>

#include "cases/numerics/advection_stage.hpp"
#include "cases/ocean/geography.hpp"

namespace distbench::ocean {

/// In radians, and metres below the surface.
struct Place {
  double longitude = 0;
  double latitude = 0;
  double depth = 0;
};

/// All that decides what the model computes. The options choose part of it, and tests the rest.
struct Setup {
  static Setup from(const Settings& options);

  [[nodiscard]] Geography geography(const Triple& size) const { return {size, continents, mesh}; }

  /// A substep uses up one cell of halo.
  [[nodiscard]] FieldShape surface_shape() const {
    const Index halo = wide_halo ? substeps : 1;
    return {{halo, halo, 0}, {true, true, false}};
  }

  AdvectionMethod method;
  TimeScheme time_scheme = TimeScheme::rk3;
  int tracers = 2;
  int substeps = 30;
  bool wide_halo = false;
  bool continents = true;
  bool mixes = true;
  MeshShape mesh;

  double rotation = earth_rotation;
  /// The strongest stress over density, in m²/s².
  double wind = 1e-4;
  /// Times the grid's spacing, this is the viscosity.
  double viscous_speed = 0.15;

  /// The starting state. Tracer 0 is temperature, and 1 is salinity.
  std::function<double(int tracer, const Place&)> tracer_at = usual_tracer;
  std::function<double(const Place&)> surface_at = [](const Place&) { return 0.0; };
  /// These two are the same at every depth.
  std::function<double(const Place&)> eastward_at = [](const Place&) { return 0.0; };
  std::function<double(const Place&)> northward_at = [](const Place&) { return 0.0; };

 private:
  static double usual_tracer(int tracer, const Place& place);
};

}  // namespace distbench::ocean
