#pragma once

#include "cases/ocean/free_surface.hpp"
#include "cases/ocean/ocean_tracers.hpp"

namespace distbench::ocean {

CaseNeeds model_needs(const Setup& setup);

template <class Real>
class Model final : public Simulation {
 public:
  Model(Domain& domain, Setup setup);

  void start() override;
  void step() override;
  Accuracy accuracy() override;

  [[nodiscard]] std::vector<AnyField> state() const override { return fields_.state(); }
  [[nodiscard]] double time() const override { return basin_.time_step * steps_; }
  [[nodiscard]] std::optional<double> simulated_seconds_per_step() const override {
    return basin_.time_step;
  }
  [[nodiscard]] Index active_cells(const Box& cells) const override {
    return basin_.wet_cells(cells);
  }
  [[nodiscard]] CaseOutput output_description() const override;
  std::vector<AnyField> output_fields() override;

 private:
  template <bool VariesAlongRows>
  void step_momentum(const Box& box);
  void mix_velocity();
  void predict_velocity();
  void correct_velocity();
  void carry_tracers();
  template <int Count>
  void mix(const device::Patches& columns, const View<const Real>& coupling,
           const Field<Real>* fields, const View<const Real>* open_levels);
  [[nodiscard]] Buoyancy<Real> buoyancy() const;
  /// This rank's volume, and then its content of each tracer.
  [[nodiscard]] std::vector<double> own_contents() const;

  Domain& domain_;
  Setup setup_;
  RegionNode& compute_;
  Fields<Real> fields_;
  Basin<Real> basin_;
  FreeSurface<Real> surface_;
  OceanTracers<Real> tracers_;

  std::vector<double> starting_contents_;
  double steps_ = 0;
};

}  // namespace distbench::ocean
