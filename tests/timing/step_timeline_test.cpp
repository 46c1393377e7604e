#include "timing/step_timeline.hpp"

#include <gmock/gmock.h>

#include <random>

#include "results/statistics.hpp"
#include "timing/step_evidence.hpp"

namespace distbench::test {
namespace {

StepSamples samples_of(int steps, const std::function<double(int)>& seconds,
                       const std::vector<std::int64_t>& periods = {}) {
  StepTimeline timeline;
  double total = 0;
  for (int step = 0; step < steps; ++step) {
    total += seconds(step);
    timeline.end_step(seconds(step));
  }
  return timeline.samples(timeline.elapsed_seconds(), total / steps, periods);
}

TEST(StepTimeline, StayBoundedAndKeepTheOrderOfTheSteps) {
  constexpr int steps = 1 << 20;
  const auto samples = samples_of(steps, [](int step) { return step < steps / 2 ? 1 : 3; }).seconds;
  EXPECT_EQ(samples.size(), StepTimeline::max_batches / 2);
  EXPECT_EQ(std::ranges::count(samples, 1), samples.size() / 2);
  EXPECT_EQ(samples.back(), 3);
}

TEST(StepTimeline, BriefStepsMergeButLeaveTenSamples) {
  EXPECT_EQ(samples_of(500, [](int) { return 0.003; }).steps_each, 7);
  EXPECT_EQ(samples_of(500, [](int) { return 1e-6; }).steps_each, 50);
  EXPECT_EQ(samples_of(500, [](int) { return 0; }).steps_each, 50);
}

TEST(StepTimeline, ASampleGrowsToHoldACycleOfUnlikeSteps) {
  const auto samples = samples_of(100, [](int step) { return step % 5 == 0 ? 6 : 1; });
  EXPECT_EQ(samples.steps_each, 5);
  EXPECT_THAT(samples.seconds, testing::Each(2));
  // Half cycles have the right median too, but a wide interval.
  EXPECT_EQ(samples_of(100, [](int step) { return step % 10 == 0 ? 6 : 1; }).steps_each, 10);
}

TEST(StepTimeline, TheMedianSampleIsTheMeanStepWhateverTheCycleAndTheSpeed) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const int cycle = std::uniform_int_distribution(1, 60)(random);
    const int steps = cycle * std::uniform_int_distribution(1, 80)(random);
    const double light = std::pow(10, std::uniform_real_distribution(-5.0, 0.0)(random));
    const double extra = light * std::uniform_real_distribution(0.0, 50.0)(random);
    const auto samples =
        samples_of(steps, [&](int step) { return light + (step % cycle == 0 ? extra : 0); });
    EXPECT_NEAR(median(samples.seconds) / (light + extra / cycle), 1, 0.01) << trial;
  }
}

TEST(StepTimeline, ASampleHoldsWholePeriodsHoweverSlightTheirWork) {
  EXPECT_EQ(samples_of(140, [](int step) { return step % 7 == 0 ? 1.01 : 1; }, {7}).steps_each, 7);
}

TEST(StepTimeline, KnowsTheGapAtWhichARegionIsEntered) {
  const auto gap_of = [](const std::vector<int>& entries) {
    StepTimeline timeline;
    const int row = timeline.row_for("step/io");
    for (int step = 0; step < 30; ++step) {
      for (auto times = std::ranges::count(entries, step); times > 0; --times) timeline.enter(row);
      timeline.end_step(1);
    }
    return timeline.rows()[row].gap;
  };
  EXPECT_EQ(gap_of({3, 13, 13, 23}), 10);
  EXPECT_EQ(gap_of({3, 13, 20, 27}), 1);
  EXPECT_EQ(gap_of({3}), 0);
}

TEST(StepTimeline, RegionsPastTheLastRowCountWithTheirKind) {
  StepTimeline timeline;
  int last = 0;
  for (int name = 0; name < 500; ++name) {
    for (const RegionKind kind : region_kinds) {
      last = timeline.row_for(path_of(kind) + "/" + std::to_string(name));
    }
  }
  EXPECT_EQ(timeline.rows().size(), StepTimeline::max_rows);
  EXPECT_EQ(timeline.rows()[last].name, "step/other");
}

TEST(StepTimeline, TakesUnderTwoMegabytesOnARankAndAHundredInTheFile) {
  const std::size_t timeline = StepTimeline::max_rows * (StepTimeline::max_batches + 2) * 8;
  const std::size_t trace = StepTrace::max_segments * sizeof(StepTrace::Segment) +
                            2 * (StepTrace::max_steps + 1) * sizeof(StepTrace::Step);
  EXPECT_LT(timeline + trace, 2'000'000);
  for (const std::int64_t ranks : {1, 64, 1000, 10'000}) {
    const auto [rows, columns] = timeline_limits(ranks, 64, StepTimeline::max_batches);
    EXPECT_GE(columns, 32) << ranks;
    EXPECT_GE(rows, 20) << ranks;
    EXPECT_LT(ranks * rows * columns * sizeof(float), 100'000'000) << ranks;
  }
  EXPECT_EQ(timeline_limits(10'000'000, 64, 1024).columns, 0);
}

}  // namespace
}  // namespace distbench::test
