#pragma once

#include <functional>
#include <optional>

#include "cases/case.hpp"
#include "results/point.hpp"
#include "timing/sampling.hpp"

namespace distbench {

/// Measures what the hardware can do, on all ranks at once so that contention shows. Each method is
/// collective, gives this rank's own rate, and throws AgreedError if there is no room for it.
class Ceilings {
 public:
  /// A short time limit for sampling shortens these measurements too.
  Ceilings(Communicator ranks, const SamplingRule& sampling, Checkpoint before_window);

  /// Bytes read and written, between two arrays of `working_bytes` in all.
  [[nodiscard]] double copy_bytes_per_second(double working_bytes) const;
  [[nodiscard]] double fma_operations_per_second(Precision precision) const;

 private:
  [[nodiscard]] double calls_per_second(const device::Stream& stream,
                                        const std::function<void()>& call) const;
  template <class Real>
  [[nodiscard]] double fma_rate() const;

  Communicator ranks_;
  Checkpoint before_window_;
  double min_window_seconds_;
};

/// A warning if the sums of the ranks' copy rates, before and after a point, are far apart.
std::optional<Warning> ceiling_warning(double before, double after);

/// What a point's ceilings take, at the least.
double least_ceiling_seconds(const SamplingRule& sampling);

}  // namespace distbench
