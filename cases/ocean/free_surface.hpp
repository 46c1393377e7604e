#pragma once

#include "cases/ocean/basin.hpp"
#include "device/replay.hpp"

namespace distbench::ocean {

/// The fast gravity waves, which take many substeps in two dimensions for each step of the rest.
template <class Real>
class FreeSurface {
 public:
  FreeSurface(Basin<Real>& basin, const Setup& setup, const Fields<Real>& fields);

  void start(const Setup& setup);

  /// Takes the substeps under `force`. It leaves the height to the continuity equation.
  void step();

 private:
  void substep(int number) const;
  /// The cells that a substep computes.
  [[nodiscard]] Box box_of(int number) const;
  void take_substeps();

  Basin<Real>& basin_;
  const Fields<Real>& fields_;
  RegionNode& compute_;
  bool wide_halo_;
  std::vector<double> final_weights_;
  std::vector<double> mean_weights_;
  device::Replay replay_;
};

}  // namespace distbench::ocean
