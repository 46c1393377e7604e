#pragma once

#include <map>
#include <string>

namespace distbench {

/// The speeds of bare kernels on a cube of that edge, by name. Each name ends with its unit.
std::map<std::string, double> measure_reference_kernels(int edge);

}  // namespace distbench
