#include "timing/step_trace.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "text/names.hpp"
#include "timing/periods.hpp"
#include "timing/phases_of_step.hpp"

namespace distbench::test {
namespace {

/// Each segment's row is the number of its step.
StepTrace trace_of(int steps, int segments_each) {
  StepTrace trace;
  for (int step = 0; step < steps; ++step) {
    trace.begin_step(step);
    for (int segment = 0; segment < segments_each; ++segment) trace.add(step, segment);
    trace.end_step();
  }
  return trace;
}

std::vector<std::int64_t> numbers_in(const StepTrace& trace) {
  std::vector<std::int64_t> numbers;
  for (const StepTrace::Step& step : trace.steps()) numbers.push_back(step.number);
  return numbers;
}

TEST(StepTrace, KeepsWholeStepsFromAllOfALongRun) {
  for (const int segments : {3, 100}) {
    const StepTrace trace = trace_of(20'000, segments);
    EXPECT_LE(trace.steps().size(), StepTrace::max_steps);
    EXPECT_LE(trace.steps().size() * segments, StepTrace::max_segments);
    EXPECT_LT(trace.steps().front().number, 1000);
    EXPECT_GT(trace.steps().back().number, 19'000);
    for (const StepTrace::Step& step : trace.steps()) {
      ASSERT_EQ(trace.segments_of(step).size(), segments);
      ASSERT_EQ(trace.segments_of(step).front().row, step.number);
      ASSERT_EQ(trace.segments_of(step).back().seconds, segments - 1);
    }
  }
}

TEST(StepTrace, ARankWithMoreRegionsKeepsSomeOfTheSameSteps) {
  EXPECT_TRUE(std::ranges::includes(numbers_in(trace_of(5000, 3)), numbers_in(trace_of(5000, 99))));
  EXPECT_TRUE(trace_of(2, StepTrace::max_segments + 1).steps().empty());
}

TEST(StepTrace, ItsStepsHaveNoRhythm) {
  const std::vector<std::int64_t> numbers = numbers_in(trace_of(100'000, 1));
  for (int period = 2; period <= 16; ++period) {
    const auto hits = std::ranges::count_if(numbers, [&](auto step) { return step % period == 0; });
    const double expected = static_cast<double>(numbers.size()) / period;
    // Four standard deviations of a random choice.
    EXPECT_NEAR(static_cast<double>(hits), expected, 4 * std::sqrt(expected)) << period;
  }
}

/// The digits are rows, of the kinds compute, halo, transpose, reduce, io and other. Each takes a
/// second. A phase comes back as its seconds of work, its kind and its seconds of communication.
std::string phases_in(const std::string& rows, Phasing phasing) {
  std::vector<StepTrace::Segment> segments;
  for (const char row : rows) segments.push_back({row - '0', 1});
  std::vector<std::string> words;
  for (const StepPhase& phase : phases_of(segments, region_kinds, phasing)) {
    words.push_back(std::to_string(std::lround(phase.working_seconds)) +
                    std::string(name_of(phase.communication)) +
                    std::to_string(std::lround(phase.communicating_seconds)));
  }
  return join(words, " ");
}

TEST(PhasesOfStep, CommunicationEndsAPhaseMoreOrLessFinely) {
  EXPECT_EQ(phases_in("001151034", Phasing::each_region), "2halo2 1halo1 1reduce1 1other0");
  EXPECT_EQ(phases_in("001151034", Phasing::each_run), "2halo3 2reduce1 1other0");
  EXPECT_EQ(phases_in("001151034", Phasing::whole_step), "5halo3 0transpose0 0reduce1");
}

TEST(Periods, AreFoundInNoiseAndInAThinnedTrace) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> noise(1, 1.1);
  for (const int steps : {400, 50'000}) {
    const std::vector<std::int64_t> numbers = numbers_in(trace_of(steps, 1));
    for (const int period : {2, 3, 10, 12, 25}) {
      const auto offset = static_cast<std::int64_t>(random() % period);
      std::vector<double> seconds;
      seconds.reserve(numbers.size());
      for (const std::int64_t step : numbers) {
        seconds.push_back(noise(random) + (step % period == offset ? 2 : 0));
      }
      EXPECT_EQ(period_of(numbers, seconds, 0.2), period) << steps;
    }
  }
}

TEST(Periods, AreNotSeenInAccidents) {
  std::mt19937 random(6);
  std::vector<std::int64_t> numbers(200);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> seconds(numbers.size(), 1);
    for (int spike = 0; spike < 5 + trial % 60; ++spike) seconds[random() % seconds.size()] = 3;
    EXPECT_EQ(period_of(numbers, seconds, 0.2), std::nullopt) << trial;
  }
}

}  // namespace
}  // namespace distbench::test
