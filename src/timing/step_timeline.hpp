#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "timing/region_tree.hpp"

namespace distbench {

struct StepSamples {
  std::int64_t steps_each = 0;
  /// Per step.
  std::vector<double> seconds;
};

/// Time by step and region, in bounded memory: steps are kept in batches, and when it is full,
/// neighbours merge. Ranks that took as many steps have the same batches.
class StepTimeline {
 public:
  static constexpr std::size_t max_batches = 1024;
  /// The step, and the first of the other regions.
  static constexpr std::size_t max_regions = 256;

  void end_step(const RegionTree& regions) {
    if (++steps_ % steps_per_batch_ == 0) end_batch(regions);
  }
  void clear();

  [[nodiscard]] std::int64_t steps() const { return steps_; }
  /// The region's running total: zero, and then its value at the end of each whole batch.
  [[nodiscard]] std::vector<double> elapsed_seconds(const RegionNode& region) const;

  /// Cuts `elapsed`, which has these batches, into the shortest samples whose median stands for the
  /// mean step. A median of single steps would miss work that only some of them do. Failing that,
  /// the mean is the one sample.
  [[nodiscard]] StepSamples samples(std::span<const double> elapsed, double mean_seconds) const;

 private:
  struct Row {
    const RegionNode* region;
    std::vector<double> elapsed;
  };

  void end_batch(const RegionTree& regions);

  std::vector<Row> rows_;
  std::size_t batches_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t steps_per_batch_ = 1;
};

}  // namespace distbench
