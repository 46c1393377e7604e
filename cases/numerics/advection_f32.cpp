#include "cases/numerics/advection_launch.hpp"

namespace distbench {

DISTBENCH_INSTANTIATE_ADVECT(float, BlendedEuler);
DISTBENCH_INSTANTIATE_ADVECT(float, TwoLevelStep);

}  // namespace distbench
