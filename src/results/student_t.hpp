#pragma once

namespace distbench {

/// The value that Student's t exceeds with probability `tail`, which is at most a half.
double student_t_above(double tail, int degrees_of_freedom);

}  // namespace distbench
