#include "timing/sampling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/median_interval.hpp"

namespace distbench {
namespace {

constexpr double default_max_seconds = 10;
// Long enough for clocks to rise and for MPI to make its connections.
constexpr double warm_up_seconds = 0.25;
constexpr std::size_t warm_up_batches = 3;
constexpr double min_seconds = 1;

double seconds_to_warm_up(const SamplingRule& rule) {
  return std::min(warm_up_seconds, rule.time_limit_seconds().value_or(default_max_seconds) / 4);
}

}  // namespace

std::optional<double> SamplingRule::time_limit_seconds() const {
  if (max_seconds || samples) return max_seconds;
  return default_max_seconds;
}

double SamplingRule::batch_seconds() const {
  // A short --max-time still gets its ten samples, where the steps allow.
  return std::min(sample_seconds,
                  time_limit_seconds().value_or(default_max_seconds) / (2 * min_samples));
}

std::int64_t SamplingRule::expected_steps(double step_seconds) const {
  return steps_per_sample.value_or(repeats_lasting(batch_seconds(), step_seconds));
}

double least_sampling_seconds(const SamplingRule& rule, double step_seconds) {
  const double sample = static_cast<double>(rule.expected_steps(step_seconds)) * step_seconds;
  const double sampling = rule.samples ? static_cast<double>(*rule.samples) * sample
                                       : std::max(min_seconds, min_samples * sample);
  return std::max(seconds_to_warm_up(rule), warm_up_batches * step_seconds) +
         std::max(sample, std::min(sampling, rule.time_limit_seconds().value_or(sampling)));
}

std::int64_t warm_up(const SamplingRule& rule, const TimeBatch& time_batch) {
  // More than one, since the first step after a barrier finds no rank ahead of another.
  constexpr std::int64_t noiseless_steps = 3;
  if (rule.is_noiseless) return rule.steps_per_sample.value_or(noiseless_steps);
  std::int64_t steps = 1;
  const auto resizing_batch = [&](std::int64_t /*repeats*/) {
    const double seconds = time_batch(steps);
    steps = repeats_lasting(rule.batch_seconds(), seconds / static_cast<double>(steps));
    return seconds;
  };
  time_batches(1, resizing_batch, [&](const BatchTimes& times) {
    return times.seconds.size() >= warm_up_batches &&
           times.elapsed_seconds >= seconds_to_warm_up(rule);
  });
  return rule.steps_per_sample.value_or(steps);
}

Samples take_samples(const SamplingRule& rule, std::int64_t steps, const TimeBatch& time_batch) {
  const std::optional<double> limit = rule.time_limit_seconds();
  std::size_t next_look = min_samples;
  const auto reason_to_stop = [&](const BatchTimes& times) -> std::string {
    const auto& [samples, elapsed] = times;
    if (rule.samples == std::ssize(samples)) return "sample-count";
    if (!rule.samples && rule.is_noiseless) {
      return samples.size() < min_samples_for_interval ? "" : "settled";
    }
    if (!rule.samples && elapsed >= min_seconds && samples.size() >= next_look) {
      if (!why_unsettled(samples)) return "settled";
      // Looking after every sample would stop at the first lucky moment.
      next_look = samples.size() + samples.size() / 4;
    }
    return limit && elapsed >= *limit ? "max-time" : "";
  };
  std::string reason;
  const auto enough = [&](const BatchTimes& times) {
    return !(reason = reason_to_stop(times)).empty();
  };
  return {time_batches(steps, time_batch, enough).seconds, reason};
}

std::optional<std::string> why_unsettled(const std::vector<double>& step_seconds) {
  const MedianEstimate estimate = estimate_median(step_seconds);
  const std::optional<double> margin = estimate.relative_margin();
  if (!margin) return "too few samples to give an interval";
  if (estimate.correlated) {
    // Independent samples this few often fail the test too.
    return step_seconds.size() < 50 ? "too few samples to rule out a drift"
                                    : "the samples drift, so the interval may be too narrow";
  }
  if (*margin > settled_margin) {
    return fmt::format("the noise never settled to ±{:g}%", 100 * settled_margin);
  }
  return std::nullopt;
}

}  // namespace distbench
