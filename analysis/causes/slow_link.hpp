#pragma once

#include "analysis/causes/diagnosis.hpp"

namespace distbench {

/// Names the node whose links to both of its neighbours are slow, if what it sends and receives in
/// regions of that kind makes them account for much of the loss.
void blame_slow_link(Diagnosis& diagnosis, const LossAtScale& at, RegionKind kind);

}  // namespace distbench
