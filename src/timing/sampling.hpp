#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "timing/batches.hpp"

// Decisions about sampling. They are pure, so ranks that are given the same times stop together.

namespace distbench {

/// Sampling has settled once the median's 95% interval is within this share of it.
inline constexpr double settled_margin = 0.01;

/// Long enough that a sample's barrier and synchronisation, tens of microseconds, are about 0.1%.
inline constexpr double sample_seconds = 0.02;
inline constexpr std::size_t min_samples = 10;

struct SamplingRule {
  /// Chosen during the warm-up if not given.
  std::optional<std::int64_t> steps_per_sample;
  /// A fixed count, in place of sampling until the median settles.
  std::optional<std::int64_t> samples;
  /// Ten seconds if not given, unless the count is fixed.
  std::optional<double> max_seconds;
  /// On a simulated clock. It needs no warm-up, and each repeat would only take real time.
  bool is_noiseless = false;

  [[nodiscard]] std::optional<double> time_limit_seconds() const;
  /// How long a sample is meant to last, and the steps that it will have.
  [[nodiscard]] double batch_seconds() const;
  [[nodiscard]] std::int64_t expected_steps(double step_seconds) const;
};

/// Warms up, and returns the steps per sample. A batch's time is the slowest rank's.
std::int64_t warm_up(const SamplingRule& rule, const TimeBatch& time_batch);

struct Samples {
  std::vector<double> step_seconds;
  /// As in Point.
  std::string stopped_by;
};

Samples take_samples(const SamplingRule& rule, std::int64_t steps, const TimeBatch& time_batch);

/// What warming up and sampling take, if the noise settles at once.
double least_sampling_seconds(const SamplingRule& rule, double step_seconds);

/// Why the median of these samples is less certain than a settled one, or nothing.
std::optional<std::string> why_unsettled(const std::vector<double>& step_seconds);

}  // namespace distbench
