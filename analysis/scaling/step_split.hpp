#pragma once

#include <array>
#include <map>

#include "results/series.hpp"

namespace distbench {

enum class Cause { compute, imbalance, halo, transposes, reductions, io, disturbed, other };

inline constexpr std::array all_causes{Cause::compute,    Cause::imbalance,  Cause::halo,
                                       Cause::transposes, Cause::reductions, Cause::io,
                                       Cause::disturbed,  Cause::other};

/// "exposed halo".
const char* name_of(Cause cause);
Cause cause_in(RegionKind kind);

/// Seconds per step, by cause.
class TimeSplit {
 public:
  double& operator[](Cause cause) { return seconds_[static_cast<std::size_t>(cause)]; }
  double operator[](Cause cause) const { return seconds_[static_cast<std::size_t>(cause)]; }
  [[nodiscard]] double total() const;
  /// Of the three kinds of communication.
  [[nodiscard]] double transfer() const;
  /// From the largest to the smallest.
  [[nodiscard]] std::array<Cause, all_causes.size()> in_order() const;

 private:
  std::array<double, all_causes.size()> seconds_{};
};

/// Seconds per step by a region's stored name, each with those of the regions inside it.
using RegionSeconds = std::map<std::string, double>;

/// A point's time per step, taken apart.
struct StepSplit {
  /// They add up to it. `compute` is the ranks' mean, communication is transfer alone, and the
  /// waiting belongs to whatever the late rank was doing.
  TimeSplit parts;
  /// The part of the imbalance that one rank's totals show, and so does not move.
  double steady_imbalance = 0;
  /// How far a minority of slow ranks raised the mean work.
  double skew = 0;
  /// The part of the exchanges that may be waiting for ranks that a reduction let out late.
  double perhaps_reductions = 0;
  /// The part of each kind of communication that neither the quickest rank's time nor any rank's
  /// work explains. Some ranks' messages are slower, or the ranks work in turn.
  TimeSplit unexplained_waiting;
  /// Where the late ranks did their extra work.
  RegionSeconds lateness;
  /// From the stored regions' seconds to these.
  double scale = 1;
};

/// Nothing, unless the point has regions.
std::optional<StepSplit> split_step(const SeriesPoint& point);

/// Whether every rank does I/O, so that it may be collective.
bool may_wait_in_io(const Point& point);

/// Each rank's work in a step, less its I/O and what was taken from it.
std::vector<double> rank_own_work(const Point& point);

}  // namespace distbench
