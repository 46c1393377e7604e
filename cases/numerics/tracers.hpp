#pragma once

#include "cases/numerics/advection_stage.hpp"
#include "cases/numerics/time_levels.hpp"

namespace distbench {

/// Fields c0, c1, ... that a velocity carries, with the storage and exchanges of their time scheme.
/// Each stage exchanges all of them at once.
template <class Real>
class Tracers {
 public:
  Tracers(const RankStorage& storage, int count, const AdvectionMethod& method, TimeScheme scheme)
      : method_(method), levels_(storage, names(count), method.halos(), scheme, Reach::faces) {}

  /// The present values.
  [[nodiscard]] const std::vector<Field<Real>>& fields() const { return levels_.present(); }

  /// Call it after setting the fields, and before the first step.
  void restart(const Domain& domain) { levels_.restart(domain); }

  /// The velocity needs the upper faces of the rank's last cells too.
  void step(const device::Stream& stream, const Velocity<Real>& velocity, double time_step) {
    levels_.step(time_step, [&](const auto& from, const auto& /*to*/, auto update_for) {
      from.halos->exchange_and_compute([&](const Box& box) {
        for (std::size_t tracer = 0; tracer < from.fields.size(); ++tracer) {
          advect(stream, box, method_, from.fields[tracer].read(), velocity, update_for(tracer));
        }
      });
    });
  }

 private:
  static std::vector<std::string> names(int count) {
    std::vector<std::string> all(count);
    for (int tracer = 0; tracer < count; ++tracer) all[tracer] = "c" + std::to_string(tracer);
    return all;
  }

  AdvectionMethod method_;
  TimeLevels<Real> levels_;
};

}  // namespace distbench
