#pragma once

#include <functional>

namespace distbench {

/// Called by all of a point's ranks together, between pieces of work that are not being timed. It
/// may throw on all of them. An empty one does nothing.
using Checkpoint = std::function<void()>;

}  // namespace distbench
