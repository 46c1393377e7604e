#pragma once

#include "sweep/request/request.hpp"

namespace distbench {

/// Gives the flags their meaning. Throws InputError.
Request read_request(const GivenFlags& given);

}  // namespace distbench
