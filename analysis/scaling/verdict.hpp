#pragma once

#include <string>

#include "analysis/scaling/input_series.hpp"

namespace distbench {

/// A few sentences: how far the series scales, its largest cause of loss, and why not to trust it.
std::string verdict_of(const Series& series);

}  // namespace distbench
