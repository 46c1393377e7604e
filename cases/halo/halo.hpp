#pragma once

#include "cases/case.hpp"

namespace distbench {

Case halo_case();

}  // namespace distbench
