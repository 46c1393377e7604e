
#include "cases/catalogue.hpp"
#include "cases/ocean/model.hpp"

namespace distbench {
namespace {

CaseNeeds ocean_needs(const Settings& options) {
  const ocean::Setup setup = ocean::Setup::from(options);
  CaseNeeds needs = ocean::model_needs(setup);
  if (options.at("balance") == "wet") {
    needs.cuts = [setup, minimum = needs.halo](const Triple& size, const Triple& shape) {
      return setup.geography(size).wet_cuts(shape, minimum);
    };
  }
  return needs;
}

}  // namespace

Case ocean_case() {
  return {
      .name = "ocean",
      .summary = "a hydrostatic ocean on a sphere, with many small exchanges and uneven land",
      .options = {AdvectionMethod::scheme_option(),
                  stepper_option(),
                  {"tracers", "temperature, salinity and passive ones", "2", {}, 2, 256},
                  {"substeps", "of the free surface, in a step", "30", {}, 1, 1000},
                  {"barotropic",
                   "an exchange for each substep, or one wide halo",
                   "each",
                   {"each", "wide"}},
                  {"bathymetry", "the sea floor", "continents", {"flat", "continents"}},
                  {"balance", "what the ranks get equal shares of", "cells", {"cells", "wet"}},
                  {"closure", "mixing by the Richardson number", "vertical", {"none", "vertical"}},
                  {.name = "grid",
                   .summary = "with a wall at 75°N, or over the Arctic with a fold",
                   .default_value = "latitude-longitude",
                   .choices = {"latitude-longitude", "tripolar"},
                   .hides_default = true}},
      .cpu_sizes = {.per_rank = {180, 90, 50}, .global = {360, 180, 50}},
      .gpu_sizes = {.per_rank = {360, 180, 50}, .global = {360, 180, 50}},
      .needs = ocean_needs,
      .create = create_from<ocean::Model, ocean::Setup>};
}

}  // namespace distbench
