#pragma once

#include "sweep/measure/stepper.hpp"

namespace distbench {

/// One rank's exchanges in one step.
struct ExchangeAlone {
  double seconds = 0;
  double sent_bytes = 0;
};

/// Collective. Times a step's exchanges with no compute beside them, which leaves the state as a
/// few steps would.
ExchangeAlone time_exchanges_alone(Domain& domain, Stepper& stepper);

}  // namespace distbench
