#pragma once

#include <algorithm>

namespace distbench {

/// The value that Student's t exceeds with probability `tail`, which is at most a half.
double student_t_above(double tail, int degrees_of_freedom);

/// For a two-sided 95% interval. Degrees of freedom are rounded down, to at least one.
inline double student_t(double degrees_of_freedom) {
  return student_t_above(0.025, static_cast<int>(std::clamp(degrees_of_freedom, 1.0, 1e4)));
}

}  // namespace distbench
