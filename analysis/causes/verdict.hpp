#pragma once

#include <string>

#include "analysis/scaling/input_series.hpp"

namespace distbench {

/// A few sentences: any marks, how far the series scales, its largest cause of loss, and cautions.
std::string verdict_of(const Series& series);

}  // namespace distbench
