#pragma once

#include "cases/nonhydrostatic/projection.hpp"

namespace distbench::nonhydrostatic {

CaseNeeds model_needs(const Setup& setup);

template <class Real>
class Model final : public Simulation {
 public:
  Model(Domain& domain, Setup setup);

  void start() override;
  void step() override;
  Accuracy accuracy() override;
  void fix_work() override { projection_.solver().fix_work(true); }

  [[nodiscard]] std::vector<AnyField> state() const override { return fields_.state(); }
  [[nodiscard]] double time() const override { return time_step_ * steps_; }

  /// Collective.
  FlowMeasures measure() { return projection_.measure(fields_.levels.levels()[0]); }

 private:
  using Level = typename TimeLevels<Real>::Level;

  template <class UpdateFor>
  void predict(const Level& from, UpdateFor update_for) const;
  template <class UpdateFor>
  void add_eddy_stresses(const Level& from, UpdateFor update_for) const;
  /// Fills what a stencil on `box` can reach beyond the walls.
  void mirror(const Field<Real>& field, const Box& box, Index depth, Real sign,
              bool on_faces = false) const;
  /// The box, less the cells of that field which lie on a wall.
  [[nodiscard]] Box moving_part(Box box, int field) const;
  /// The distance in memory from one cell to the next along an axis, or 0 for the buoyancy's 3.
  [[nodiscard]] Index stride(int axis) const;
  FlowMeasures measure_projected_ripples();

  Domain& domain_;
  Setup setup_;
  Triple size_;
  double time_step_;
  Fields<Real> fields_;
  Projection<Real> projection_;
  double steps_ = 0;
};

}  // namespace distbench::nonhydrostatic
