#include "cases/ocean/description.hpp"

namespace distbench::ocean {

std::string tracer_name(int tracer) {
  return tracer == 0 ? "T" : tracer == 1 ? "S" : "c" + std::to_string(tracer);
}

CaseOutput describe_output(const Geography& geography, int tracers) {
  const Triple& size = geography.size();
  const MeshShape& shape = geography.mesh().shape();
  const bool folds = shape.folds();
  CaseOutput output{.time_units = "s"};
  output.axes[0] = {folds ? "nominal_longitude" : "longitude", folds ? "degrees" : "degrees_east",
                    geography.mesh().nominal_longitude(0) / degree,
                    360 / static_cast<double>(size[0])};
  output.axes[1] = {folds ? "nominal_latitude" : "latitude", folds ? "degrees" : "degrees_north",
                    -shape.edge_degrees,
                    (shape.edge_degrees + shape.north_degrees()) / static_cast<double>(size[1])};
  output.axes[2] = {.name = "depth", .units = "m", .is_downward = true};
  for (Index k = 0; k <= size[2]; ++k) output.axes[2].faces.push_back(geography.depth_above(k));

  for (int tracer = 2; tracer < tracers; ++tracer) {
    output.variables[tracer_name(tracer)] = {"1", "passive tracer"};
  }
  output.variables["T"] = {"degree_Celsius", "temperature"};
  output.variables["S"] = {"g kg-1", "salinity"};
  output.variables["u"] = {
      "m s-1", folds ? "velocity along the rows" : "eastward velocity", {true, false, false}};
  output.variables["v"] = {
      "m s-1", folds ? "velocity along the columns" : "northward velocity", {false, true, false}};
  output.variables["eta"] = {"m", "sea surface height"};
  if (!folds) return output;
  output.variables["longitude"] = {"degrees_east", "longitude of cell centres", {}, true};
  output.variables["latitude"] = {"degrees_north", "latitude of cell centres", {}, true};
  output.variables["cell_area"] = {"m2", "area of cells"};
  return output;
}

}  // namespace distbench::ocean
