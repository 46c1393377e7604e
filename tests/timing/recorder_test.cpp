#include "timing/recorder.hpp"

#include <gmock/gmock.h>

namespace distbench {
namespace {

class FakeClock final : public EventClock {
 public:
  bool mark() override {
    if (is_broken) throw std::runtime_error("the GPU is lost");
    if (!is_capturing) unread.push_back(std::exchange(passed, 0));
    return !is_capturing;
  }
  double read() override {
    const double seconds = unread.front();
    unread.pop_front();
    return seconds;
  }

  double passed = 0;
  bool is_capturing = false;
  bool is_broken = false;
  std::deque<double> unread;
};

class RecorderTest : public testing::Test {
 protected:
  RecorderTest() {
    recorder.set_warm_up(0);
    recorder.time_with(&clock);
  }
  Recorder::Scope enter(const char* path, bool has_work = true) {
    return {recorder, recorder.region(path), has_work};
  }
  Totals totals() {
    recorder.catch_up();
    return recorder.regions().totals();
  }

  FakeClock clock;
  Recorder recorder;
};

TEST_F(RecorderTest, ChildrenAndTheRemainderDivideTheStep) {
  for (int step = 0; step < 2; ++step) {
    const auto whole = enter("step");
    clock.passed += 1;
    const auto halo = enter("step/halo");
    clock.passed += 2;
    const auto wait = enter("step/halo/wait");
    clock.passed += 4;
  }
  Totals all = totals();
  EXPECT_EQ(all["step"].seconds, 7);
  EXPECT_EQ(all["step"].calls, 1);
  EXPECT_EQ(all["step/halo"].seconds, 6);
  EXPECT_EQ(all["step/halo/wait"].seconds, 4);
  EXPECT_EQ(all["step/other"].seconds, 1);
  recorder.restart(0);
  EXPECT_TRUE(totals().empty());
}

TEST_F(RecorderTest, ReadsNoClockUnlessItIsTiming) {
  recorder.time_with(nullptr);
  enter("step");
  EXPECT_TRUE(clock.unread.empty());
  EXPECT_TRUE(totals().empty());
}

TEST_F(RecorderTest, ARegionWithNoWorkOrInsideItselfIsACallOfNoLength) {
  {
    const auto whole = enter("step");
    enter("step/halo", false);
    const auto compute = enter("step/compute");
    clock.passed += 1;
    const auto again = enter("step/compute");
    clock.passed += 2;
  }
  EXPECT_EQ(clock.unread.size(), 4);
  Totals all = totals();
  EXPECT_EQ(all["step/halo"].calls, 1);
  EXPECT_EQ(all["step/compute"].calls, 2);
  EXPECT_EQ(all["step/compute"].seconds, 3);
}

TEST_F(RecorderTest, StaysBehindItsClockButNeverWaitsDuringACapture) {
  recorder.time_with(&clock, 4);
  for (int step = 0; step < 10; ++step) enter("step");
  EXPECT_EQ(clock.unread.size(), 4);
  clock.is_capturing = true;
  enter("step");
  EXPECT_EQ(clock.unread.size(), 4);
  recorder.catch_up();
  EXPECT_EQ(recorder.timeline().steps(), 10);
  EXPECT_EQ(recorder.first_captured(), &recorder.region("step"));
}

TEST_F(RecorderTest, KeepsAClocksErrorForLater) {
  {
    const auto whole = enter("step");
    clock.is_broken = true;
  }
  EXPECT_EQ(recorder.failure(), "the GPU is lost");
  EXPECT_TRUE(totals().empty());
}

TEST_F(RecorderTest, TheTimelineHasEachRegionByStepAndMergesNeighboursWhenFull) {
  constexpr std::size_t steps = 2 * StepTimeline::max_batches - 2;
  for (std::size_t step = 0; step < steps; ++step) {
    const auto whole = enter("step");
    clock.passed += 1;
    if (step != 3 && step != 1500) continue;
    const auto io = enter("step/io");
    clock.passed += 8;
  }
  recorder.catch_up();
  const StepTimeline& timeline = recorder.timeline();
  const auto io = std::ranges::find(timeline.rows(), "step/io", &StepTimeline::Row::name);
  ASSERT_NE(io, timeline.rows().end());
  const auto in_first = [&](std::int64_t count) { return timeline.seconds_in_first(count, *io); };
  EXPECT_EQ(timeline.steps_per_batch(), 2);
  EXPECT_THAT((std::array{in_first(2), in_first(4), in_first(1500), in_first(1502)}),
              testing::ElementsAre(0, 8, 8, 16));
  EXPECT_EQ(timeline.elapsed_seconds().back(), steps + 16);
}

TEST_F(RecorderTest, ARegionIsNamedByItsLastWordAndKnowsItsPathAndKind) {
  EXPECT_EQ(recorder.region("step/halo/pack").name, "pack");
  EXPECT_EQ(recorder.region("step/halo/pack").path(), "step/halo/pack");
  EXPECT_EQ(recorder.region("io").path(), "io");
  EXPECT_EQ(recorder.region("step/reduce").kind, RegionKind::reduce);
}

}  // namespace
}  // namespace distbench
