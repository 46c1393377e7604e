#pragma once

#include <string>

#include "cases/case_output.hpp"
#include "cases/ocean/geography.hpp"

namespace distbench::ocean {

std::string tracer_name(int tracer);

CaseOutput describe_output(const Geography& geography, int tracers);

}  // namespace distbench::ocean
