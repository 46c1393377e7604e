#pragma once

#include "cases/ocean/grid_kernels.hpp"
#include "cases/ocean/setup.hpp"

namespace distbench::ocean {

/// For the column with these global indices.
double metric_of(metric::Name name, const Mesh& mesh, const Setup& setup, Index i, Index j);

}  // namespace distbench::ocean
