#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cases/declaration.hpp"
#include "cases/numerics/advection_kernels.hpp"
#include "cases/numerics/time_scheme.hpp"
#include "decomposition/field_checks.hpp"

namespace distbench {

/// The copies of some fields that a time scheme needs, and its stages. A stage reads one level and
/// writes another.
template <class Real>
class TimeLevels {
 public:
  struct Level {
    /// It stays with the fields when levels change places.
    int number = 0;
    std::vector<Field<Real>> fields;
    /// Of all the fields at once. Null if no stage reads them.
    HaloExchange* halos = nullptr;
  };

  TimeLevels(const RankStorage& storage, const std::vector<std::string>& names, const Triple& halo,
             TimeScheme scheme, Reach reach)
      : scheme_(scheme) {
    for (int number = 0; number < 3; ++number) {
      Level& level = levels_[number];
      level.number = number;
      for (const std::string& name : names) {
        level.fields.push_back(storage.add_field<Real>(name, {halo}));
      }
      if (number < 2 || scheme == TimeScheme::rk3) {
        level.halos = storage.add_exchange({level.fields.begin(), level.fields.end()}, reach);
      }
    }
  }

  /// The first is the present. The second holds nothing between steps.
  [[nodiscard]] const std::array<Level, 3>& levels() const { return levels_; }
  [[nodiscard]] const std::vector<Field<Real>>& present() const { return levels_[0].fields; }
  [[nodiscard]] std::vector<AnyField> state() const { return {present().begin(), present().end()}; }

  /// Call it after setting the fields, and before the first step.
  void restart(const Domain& domain) {
    first_step_ = true;
    if (scheme_ != TimeScheme::ab2) return;
    // The first step gives it no weight, but a NaN would still come through.
    for (const Field<Real>& outflow : levels_[2].fields) {
      fill_with_zero(domain.stream(), outflow, domain.cells());
    }
  }

  /// Calls stage(from, to, update_for) for each stage, where update_for(n) is the BlendedEuler or
  /// TwoLevelStep that writes field n of `to`.
  template <class Stage>
  void step(double time_step, Stage stage) {
    const auto view = [&](std::size_t level, std::size_t field) {
      return levels_[level].fields[field].write();
    };
    if (scheme_ == TimeScheme::rk3) {
      // The last stage overwrites the start, of which each cell reads only its own value.
      for (std::size_t from = 0; from < 3; ++from) {
        const std::size_t to = (from + 1) % 3;
        const auto weight = static_cast<Real>(rk3_weights[from]);
        stage(levels_[from], levels_[to], [&](std::size_t field) {
          return BlendedEuler<Real>{view(0, field), view(to, field), weight,
                                    static_cast<Real>(time_step)};
        });
      }
    } else {
      const double lead = ab2_lead(first_step_);
      stage(levels_[0], levels_[1], [&](std::size_t field) {
        return TwoLevelStep<Real>{view(2, field), view(1, field),
                                  static_cast<Real>((1 + lead) * time_step),
                                  static_cast<Real>(-lead * time_step)};
      });
      std::swap(levels_[0], levels_[1]);
    }
    first_step_ = false;
  }

 private:
  TimeScheme scheme_;
  /// rk3: the step's start, and two stages. ab2: now, next, and the last outflow.
  std::array<Level, 3> levels_;
  bool first_step_ = true;
};

}  // namespace distbench
