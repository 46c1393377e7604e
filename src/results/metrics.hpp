#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "results/median_interval.hpp"
#include "results/point.hpp"

namespace distbench {

inline constexpr double days_per_year = 365.25;

/// What follows from one point alone. A point that is not ok has none of it.
struct Metrics {
  std::optional<MedianEstimate> step_seconds;
  std::optional<double> cells_per_second;
  std::optional<double> bytes_per_second;
  std::optional<double> copy_bytes_per_second;
  std::optional<double> copy_share;
  /// The mean over the ranks of step/halo, as a share of step.
  std::optional<double> halo_share;
  /// These two are means over the ranks. Hidden time is the exchange alone less step/halo.
  std::optional<double> exchange_alone_seconds;
  std::optional<double> hidden_seconds;
  /// Per step.
  std::optional<double> sent_bytes;
  /// Over the time of the exchange alone, or of the step where that is nothing else.
  std::optional<double> sent_bytes_per_second;
  std::optional<double> fma_operations_per_second;
  std::optional<double> io_bytes_per_second;
  std::optional<double> simulated_years_per_day;
  /// By compute time per cell. The longest wait belongs to the slow rank's neighbour.
  std::optional<std::int64_t> slowest_rank;
};

Metrics metrics_of(const Point& point);

/// An exchange with no messages and no compute is only a copy in memory, and sets no baseline.
bool is_comparable(const Metrics& metrics);

/// Over all ranks.
double active_cells(const Point& point);

/// For each rank; zero for one with no active cell. Empty if the point has no compute.
std::vector<double> compute_seconds_per_cell(const Point& point);

/// How near a kernel comes to the point's two ceilings. The larger share is what bounds it.
struct Roofline {
  std::optional<double> bytes_per_cell;
  std::optional<double> operations_per_cell;
  std::optional<double> cells_per_second;
  std::optional<double> copy_share;
  std::optional<double> fma_share;
};

Roofline roofline_of(const Timing& kernel, const Metrics& metrics);

/// Each rank's time per step in regions of one kind. Unmarked time is the rest of its step.
std::vector<double> rank_seconds_in(const Point& point, RegionKind kind);
/// The same, in all but communication.
std::vector<double> rank_working_seconds(const Point& point);

/// The values of the ranks that took steps, and their mean. A rank that took none, such as an I/O
/// server, would otherwise make the others' work seem to grow as its own share of the ranks falls.
std::vector<double> of_stepping_ranks(const Point& point, std::span<const double> by_rank);
double stepping_mean(const Point& point, std::span<const double> by_rank);

/// How long the mean rank waits for later ones in a step. It is at least the slowest rank's excess,
/// and no more than either the phases' maxima or the time beyond transfer allows.
double imbalance_seconds(const Point& point);

/// The rank that computes longest. The others wait for it, and their waits would take its blame.
std::size_t critical_rank(const Point& point);

/// Of some repeats that are all ok, the one with the median time, or the faster of the middle two.
const Point& median_point(std::vector<const Point*> repeats);

/// The region of that name, or null.
const Timing* find_region(const Point& point, std::string_view name);

}  // namespace distbench
