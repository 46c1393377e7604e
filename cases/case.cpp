#include "cases/case.hpp"

namespace distbench {

std::string to_text(Precision precision) { return precision == Precision::f32 ? "f32" : "f64"; }

}  // namespace distbench
