#pragma once

#include "analysis/scaling/step_split.hpp"

namespace distbench {

/// The point's ideal time, as a share of the baseline's time.
double ideal_share(const SeriesPoint& point, const Series& series);

/// Parts that add up to the point's time less the ideal time. A negative part is a gain. Work that
/// only a minority of ranks gained is all imbalance, though it raised the mean too.
std::optional<TimeSplit> split_loss(const SeriesPoint& point, const Series& series);

/// Each rank's copy bandwidth, or its rate of multiply-adds, as a share of the baseline's.
std::optional<double> copy_ceiling_share(const SeriesPoint& point, const Series& series);
std::optional<double> fma_ceiling_share(const SeriesPoint& point, const Series& series);

/// The metrics of POP, the centre of excellence for Performance Optimisation and Productivity.
struct PopMetrics {
  double load_balance = 0;
  double communication_efficiency = 0;
  double computation_scaling = 0;
  /// The two factors of communication efficiency. They are estimates, since POP replays a trace on
  /// an ideal network, and here the transfer is subtracted. They need the point's waiting,
  /// and most of it explained.
  std::optional<double> serialisation_efficiency;
  std::optional<double> transfer_efficiency;

  [[nodiscard]] double global_efficiency() const {
    return load_balance * communication_efficiency * computation_scaling;
  }
};

std::optional<PopMetrics> pop_metrics(const SeriesPoint& point, const Series& series);

}  // namespace distbench
