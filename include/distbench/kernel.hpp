// Public. What a kernel's header may use: View, Box, Index, CellCost, DISTBENCH_FUNCTION,
// multiply_add, smaller and larger. Such a header includes nothing else, so that NVRTC can read it.

#pragma once

#include "device/view.hpp"
