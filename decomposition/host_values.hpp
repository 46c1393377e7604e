#pragma once

#include <functional>

#include "decomposition/domain.hpp"

// A field against a formula that runs on the host. They are slow, and wait for the device.

namespace distbench {

/// Of global indices, so that it gives the same bits under any partition.
using Formula = std::function<double(Index x, Index y, Index z)>;

/// Sets the rank's own values, and leaves the halos as they are.
void set_field(const Domain& domain, const AnyField& field, const Formula& formula);

/// Collective. The largest difference anywhere, where a NaN counts as huge.
double largest_error(const Domain& domain, const AnyField& field, const Formula& formula);

}  // namespace distbench
