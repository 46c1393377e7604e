#include "timing/step_timeline.hpp"

#include <algorithm>
#include <cmath>

#include "results/median_interval.hpp"
#include "timing/sampling.hpp"

namespace distbench {

void StepTimeline::end_batch(const RegionTree& regions) {
  while (rows_.size() <= regions.nodes().size() && rows_.size() < max_regions) {
    const RegionNode& region = rows_.empty() ? regions.step() : regions.nodes()[rows_.size() - 1];
    rows_.push_back({&region, std::vector<double>(max_batches + 1)});
  }
  ++batches_;
  for (Row& row : rows_) row.elapsed[batches_] = row.region->seconds;
  if (batches_ < max_batches) return;
  batches_ /= 2;
  steps_per_batch_ *= 2;
  for (Row& row : rows_) {
    for (std::size_t batch = 1; batch <= batches_; ++batch)
      row.elapsed[batch] = row.elapsed[2 * batch];
  }
}

void StepTimeline::clear() {
  batches_ = 0;
  steps_ = 0;
  steps_per_batch_ = 1;
}

std::vector<double> StepTimeline::elapsed_seconds(const RegionNode& region) const {
  const auto row = std::ranges::find(rows_, &region, &Row::region);
  std::vector<double> elapsed = row != rows_.end() ? row->elapsed : std::vector<double>{};
  elapsed.resize(batches_ + 1);
  return elapsed;
}

StepSamples StepTimeline::samples(std::span<const double> elapsed, double mean_seconds) const {
  // Samples that hold whole cycles of unlike steps narrow the interval by more than luck does.
  constexpr double narrowing_by_a_cycle = 4;
  const std::size_t batches = elapsed.size() - 1;
  const double wanted = sample_seconds / (mean_seconds * static_cast<double>(steps_per_batch_));
  const std::size_t leaving_enough = std::max<std::size_t>(1, batches / min_samples);
  auto length = static_cast<std::size_t>(
      std::clamp(std::ceil(wanted), 1.0, static_cast<double>(leaving_enough)));
  StepSamples best{.steps_each = steps_, .seconds = {mean_seconds}};
  std::optional<double> best_margin;
  do {
    StepSamples samples{.steps_each = steps_per_batch_ * static_cast<std::int64_t>(length)};
    for (std::size_t last = length; last <= batches; last += length) {
      samples.seconds.push_back((elapsed[last] - elapsed[last - length]) /
                                static_cast<double>(samples.steps_each));
    }
    const MedianEstimate estimate = estimate_median(samples.seconds);
    if (std::abs(estimate.median - mean_seconds) > settled_margin * mean_seconds) continue;
    const double margin = mean_seconds > 0 ? estimate.relative_margin().value_or(0) : 0;
    if (best_margin && margin * narrowing_by_a_cycle > *best_margin) continue;
    best = std::move(samples);
    best_margin = margin;
    if (margin <= settled_margin) break;
  } while (batches / ++length >= min_samples_for_interval);
  return best;
}

}  // namespace distbench
