#pragma once

#include "analysis/causes/diagnosis.hpp"

namespace distbench {

/// A region or a kernel is singled out if it has this much of its cause.
inline constexpr double culprit_share = 0.6;

/// The mean over the ranks, for the regions of a step, or for the kernels of step/compute.
RegionSeconds region_seconds(const Point& point, const StepSplit& step);
RegionSeconds kernel_seconds(const Point& point, const StepSplit& step);
double seconds_in(const RegionSeconds& regions, const std::string& name);

/// `here`, less `ideal_share` of the baseline's.
RegionSeconds excess_over(RegionSeconds here, const RegionSeconds& baseline, double ideal_share);

/// Each region's mean time over its ideal, with any waiting in it.
RegionSeconds region_losses(const LossAtScale& at);

/// Each region's time without that of the regions inside it.
RegionSeconds own_seconds(const RegionSeconds& regions);

/// The innermost region of one of those kinds that has culprit_share of `total`, or "".
std::string single_out(const RegionSeconds& regions, std::initializer_list<RegionKind> kinds,
                       double total);

/// "dynamics" for "step/compute/dynamics", as its user knows it.
std::string short_name(const std::string& region);

/// If the diagnosis's region, or the largest inside it, has a period, notes that and says so.
void add_period(Diagnosis& diagnosis, const LossAtScale& at);

}  // namespace distbench
