#pragma once

#include "analysis/document/document.hpp"
#include "analysis/scaling/comparison.hpp"

namespace distbench {

Document comparison_report(const Comparison& comparison);

}  // namespace distbench
