#pragma once

#include <array>
#include <optional>

#include "analysis/scaling/input_series.hpp"

namespace distbench {

enum class Cause { compute, imbalance, halo, transposes, reductions, other };

inline constexpr std::array all_causes{Cause::compute,    Cause::imbalance,  Cause::halo,
                                       Cause::transposes, Cause::reductions, Cause::other};

/// "exposed halo".
const char* name_of(Cause cause);

/// Seconds per step, by cause.
class TimeSplit {
 public:
  double& operator[](Cause cause) { return seconds_[static_cast<std::size_t>(cause)]; }
  double operator[](Cause cause) const { return seconds_[static_cast<std::size_t>(cause)]; }

  [[nodiscard]] double total() const;
  [[nodiscard]] Cause largest() const;

 private:
  std::array<double, all_causes.size()> seconds_{};
};

/// Parts that add up to the point's time, if it has regions. `compute` is the ranks' mean, and
/// `imbalance` the slowest rank's excess over it, which the others spend waiting in other regions.
std::optional<TimeSplit> split_step(const SeriesPoint& point);

/// Parts that add up to the point's time less the ideal time. A negative part is a gain.
std::optional<TimeSplit> split_loss(const SeriesPoint& point, const Series& series);

/// The metrics of POP, the centre of excellence for Performance Optimisation and Productivity.
struct PopMetrics {
  double load_balance = 0;
  double communication_efficiency = 0;
  double computation_scaling = 0;

  [[nodiscard]] double global_efficiency() const {
    return load_balance * communication_efficiency * computation_scaling;
  }
};

std::optional<PopMetrics> pop_metrics(const SeriesPoint& point, const Series& series);

}  // namespace distbench
