#pragma once

#include "cases/case.hpp"

namespace distbench {

Case nonhydrostatic_case();

}  // namespace distbench
