#pragma once

#include "cases/case.hpp"

namespace distbench {

Case ocean_case();

}  // namespace distbench
