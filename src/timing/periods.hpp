#pragma once

#include "timing/sampled_steps.hpp"

namespace distbench {

/// The period at which `seconds` rises by over `min_rise_seconds`, and at no other time. They are
/// of the steps with those numbers, which may have gaps.
std::optional<std::int64_t> period_of(std::span<const std::int64_t> numbers,
                                      std::span<const double> seconds, double min_rise_seconds);

/// Collective. The regions that are entered only every so many steps, or that take much longer
/// then, on every rank. Those with too little time to matter are left out.
Periods find_periods(const Communicator& ranks, const StepTimeline& timeline,
                     const SharedRows& rows, const SampledSteps& sample);

}  // namespace distbench
