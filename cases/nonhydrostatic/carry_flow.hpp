#pragma once

#include "cases/nonhydrostatic/flow_kernels.hpp"
#include "cases/numerics/advection_stage.hpp"

namespace distbench::nonhydrostatic {

/// Launches one stage for one field on `box`. Update is BlendedEuler or TwoLevelStep.
template <class Real, class Update>
void carry_flow(const device::Stream& stream, const Box& box, Scheme scheme,
                const Carried<Real>& field, const Update& update);

}  // namespace distbench::nonhydrostatic
