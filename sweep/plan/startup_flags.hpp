#pragma once

#include "sweep/request/request.hpp"

namespace distbench {

/// Throws InputError if this build cannot do what --jit asks, or the flags contradict each other.
void check_startup_flags(const Request& request);

/// What --startup and --jit add to a point's key. An option at its default adds nothing.
Settings startup_key_flags(const Request& request);

}  // namespace distbench
