#pragma once

#include <array>

#include "cases/wave_kernels.hpp"
#include "decomposition/domain.hpp"

namespace distbench {

/// amplitude times, for each axis, cos(2π wavenumber index / cells + phase), by global index.
struct Wave {
  double amplitude = 0;
  Triple wavenumber{};
  std::array<double, 3> phase{};
};

/// A periodic field. It has the same bits under any partition.
struct WaveSet {
  double mean = 0;
  std::array<Wave, wave_count> waves{};

  /// No value is larger in magnitude.
  [[nodiscard]] double bound() const;
};

/// Values from 0.1 to 1.9: two short waves, which a dead exchange cannot hide in round-off, and a
/// long one. No shift repeats them, so a halo from the wrong rank cannot pass for right. Each
/// `variant` has other phases.
WaveSet test_waves(const Triple& global_size, int variant = 0);

/// `box` may reach one cell past the rank's upper faces. Waits for the device.
template <class Real>
void write_waves(const Domain& domain, const WaveSet& waves, const Field<Real>& field,
                 const Box& box);

/// Collective. The largest difference anywhere, where a NaN counts as huge.
template <class Real>
double distance_from_waves(const Domain& domain, const WaveSet& waves, const Field<Real>& field);

}  // namespace distbench
