#include "cases/numerics/advection_launch.hpp"

namespace distbench {

DISTBENCH_INSTANTIATE_ADVECT(double, BlendedEuler);
DISTBENCH_INSTANTIATE_ADVECT(double, TwoLevelStep);

}  // namespace distbench
