#include "cases/ocean/setup.hpp"

#include <cmath>

namespace distbench::ocean {

Setup Setup::from(const Settings& options) {
  return {.method = AdvectionMethod::from(options),
          .time_scheme = time_scheme_from(options),
          .tracers = std::stoi(options.at("tracers")),
          .substeps = std::stoi(options.at("substeps")),
          .wide_halo = options.at("barotropic") == "wide",
          .continents = options.at("bathymetry") == "continents",
          .mixes = options.at("closure") == "vertical",
          .mesh = {options.at("grid") == "tripolar" ? GridKind::tripolar
                                                    : GridKind::latitude_longitude}};
}

/// Warm, salty tropics over a cold abyss, with a meander so that no two longitudes are alike.
double Setup::usual_tracer(int tracer, const Place& place) {
  const double tropical =
      std::pow(std::cos(place.latitude + 0.03 * std::sin(5 * place.longitude)), 2);
  const double shallow = std::exp(-place.depth / 700);
  if (tracer == 0) return 2 + (3 + 23 * tropical) * shallow;
  if (tracer == 1) return 34.7 + (1.2 * tropical - 0.7) * shallow;
  return 2 + std::sin(tracer * place.longitude) * std::cos(3 * place.latitude) * shallow;
}

}  // namespace distbench::ocean
