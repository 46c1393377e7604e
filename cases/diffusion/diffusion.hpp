#pragma once

#include "cases/case.hpp"

namespace distbench {

Case diffusion_case();

}  // namespace distbench
