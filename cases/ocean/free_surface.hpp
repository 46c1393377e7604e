#pragma once

#include "distbench/cases/ocean/basin.hpp"
#include "distbench/device/replay.hpp"

namespace distbench::ocean {

/// A field for each of x and y.
template <class Real>
using FieldPair = std::array<Field<Real>, 2>;

/// The fast gravity waves, which take many substeps in two dimensions for each step of the rest.
template <class Real>
class FreeSurface {
 public:
  struct State {
    Field<Real> height;
    FieldPair<Real> flow;
    HaloExchange* halos = nullptr;
  };

  static void add_needs(CaseNeeds& needs, const Setup& setup);

  FreeSurface(Basin<Real>& basin, const Setup& setup);

  void start(const Setup& setup);

  /// Takes the substeps under `force`. It leaves the height to the continuity equation.
  void step();

  State now;
  FieldPair<Real> force;
  /// After a step, what to add to the predicted velocity: for its new value, and for its mean.
  FieldPair<Real> final_shift;
  FieldPair<Real> mean_shift;

 private:
  void substep(int number) const;
  /// The cells that a substep computes.
  [[nodiscard]] Box box_of(int number) const;
  void take_substeps();

  Basin<Real>& basin_;
  const Recorder::Region& compute_;
  bool wide_halo_;
  /// Whether messages pass between substeps.
  bool sends_;
  std::array<State, 2> turns_;
  /// All of them, to be cleared.
  std::vector<Field<Real>> fields_;
  std::vector<double> final_weights_;
  std::vector<double> mean_weights_;
  device::Replay replay_;
};

}  // namespace distbench::ocean
