#include "sweep/measure/capture.hpp"

#include "device/runtime.hpp"
#include "timing/annotation.hpp"

namespace distbench {

Capture::Capture(Domain& domain) {
  domain.stream().synchronize();
  device::set_profiler_running(true);
  begin_capture_range();
  domain.ranks().barrier();
}

Capture::~Capture() {
  end_capture_range();
  device::set_profiler_running(false);
}

}  // namespace distbench
