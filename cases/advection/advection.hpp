#pragma once

#include "cases/case.hpp"

namespace distbench {

Case advection_case();

}  // namespace distbench
