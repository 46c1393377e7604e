#pragma once

#include "cases/ocean/basin.hpp"
#include "cases/ocean/tracer_kernels.hpp"

namespace distbench::ocean {

/// Temperature, salinity and any passive tracers.
template <class Real>
class OceanTracers {
 public:
  OceanTracers(Basin<Real>& basin, const Setup& setup, Fields<Real>& fields);

  [[nodiscard]] const std::vector<Field<Real>>& fields() const { return levels_.front().fields; }
  void start(const Setup& setup);

  /// `flow` has the transports and the stretch. The rest of it is set here.
  void step(TracerStage<Real> flow, bool is_first);

 private:
  using TimeLevel = typename Fields<Real>::TracerLevel;

  void run_stage(TracerStage<Real> stage, const TimeLevel& from, const TimeLevel& to);

  Basin<Real>& basin_;
  RegionNode& compute_;
  Scheme scheme_;
  TimeScheme time_scheme_;
  std::array<TimeLevel, 3>& levels_;
};

}  // namespace distbench::ocean
