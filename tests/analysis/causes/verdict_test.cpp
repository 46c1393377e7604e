#include "analysis/causes/verdict.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/synthetic_sweep.hpp"

namespace distbench::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string verdict_on(const Inputs& inputs) { return verdict_of(series_of(inputs).at(0)); }

std::string weak_verdict(const Step& on_many, std::int64_t ranks = 8) {
  return verdict_on(inputs_with({point_with(1, {}), point_with(ranks, on_many)}));
}

TEST(Verdict, ASlowRankIsNamedWhereverTheOthersWait) {
  for (const char* region : {"step/halo", "step/reduce"}) {
    EXPECT_THAT(weak_verdict({.halo = 0.05, .slow_rank = 1.5, .waits_in = region}),
                AllOf(HasSubstr("loss at 8 ranks is imbalance"),
                      HasSubstr("rank 6 (host node1, GPU-0006), at 50.0% more")));
  }
}

TEST(Verdict, NoRankIsNamedBelowTheThreshold) {
  EXPECT_THAT(
      weak_verdict({.slow_rank = 1.09}),
      AllOf(HasSubstr("is imbalance"), HasSubstr("threshold of 10%"), Not(HasSubstr("rank 6"))));
}

TEST(Verdict, ARankWithMoreCellsIsNotCalledSlow) {
  Inputs inputs = inputs_with({point_with(1, {}), point_with(4, {.compute = 0.8, .slow_rank = 2})});
  inputs.results.points[1].rank_cells = {800, 800, 1600, 800};
  EXPECT_THAT(verdict_on(inputs),
              AllOf(HasSubstr("uneven: rank 2"), HasSubstr("60.0% more cells")));
}

TEST(Verdict, ALatencyFloorIsBlamedOnTheHalo) {
  const auto verdict = [](double latency) {
    return verdict_on(synthetic_sweep("strong", {1, 4, 16, 64}, [&](double ranks) {
      const double bytes = 1e6 / std::sqrt(ranks);
      return Step{.compute = 1 / ranks, .halo = latency + 1e-8 * bytes, .sent_bytes = bytes};
    }));
  };
  EXPECT_THAT(verdict(0.01), AllOf(HasSubstr("Scales to 16 ranks at 80%"),
                                   HasSubstr("is exposed halo"), HasSubstr("latency floor")));
  EXPECT_THAT(verdict(0), AllOf(HasSubstr("is exposed halo"), Not(HasSubstr("latency"))));
}

TEST(Verdict, SlowerComputeIsContentionOnlyIfTheCeilingFell) {
  EXPECT_THAT(weak_verdict({.compute = 2, .halo = 0.1, .copy_bytes_per_second = 16000}),
              AllOf(HasSubstr("is slower compute: 1.000 s of the 1.100 s"),
                    HasSubstr("ceiling by 50.0%, which means memory contention")));
  EXPECT_THAT(weak_verdict({.compute = 2, .copy_bytes_per_second = 28000}), HasSubstr("only part"));
  EXPECT_THAT(weak_verdict({.compute = 1.04, .copy_bytes_per_second = 30800}),
              HasSubstr("too small to name a cause"));
  EXPECT_THAT(weak_verdict({.compute = 5, .copy_bytes_per_second = 16000}),
              HasSubstr("need only 20.0%"));
  EXPECT_THAT(weak_verdict({.compute = 2}),
              AllOf(HasSubstr("ceiling held"), Not(HasSubstr("contention"))));
}

TEST(Verdict, WorkThatRanksRepeatIsNotCalledALowerSpeed) {
  const auto verdict = [](const char* kernel, double cells) {
    Inputs inputs = inputs_with({point_with(1, {}), point_with(4, {.compute = 1.5})});
    inputs.results.points[0].kernels = {{kernel, 1, {0.5}, {.cells = 100}}};
    inputs.results.points[1].kernels = {{kernel, 1, {1, 1, 1, 1}, {.cells = cells}}};
    return verdict_on(inputs);
  };
  EXPECT_THAT(
      verdict("substep", 800),
      AllOf(HasSubstr("substep covers 100.0% more cells than it should, which takes 500.0 ms"),
            Not(HasSubstr("speed fell"))));
  EXPECT_THAT(verdict("substep", 440), HasSubstr("speed fell"));
  EXPECT_THAT(verdict("halo_pack", 800), HasSubstr("speed fell"));
}

TEST(Verdict, ASlowRankMayOnlyHaveMoreLand) {
  Inputs inputs = inputs_with({point_with(1, {}), point_with(4, {.slow_rank = 1.5})});
  EXPECT_THAT(verdict_on(inputs), Not(HasSubstr("land")));
  for (Point& point : inputs.results.points) point.global_size[2] *= 2;
  EXPECT_THAT(verdict_on(inputs), HasSubstr("such as land"));
}

TEST(Verdict, TransposesAndReductionsAreCauses) {
  EXPECT_THAT(weak_verdict({.halo = 0.1, .transpose = 0.3, .reduce = 0.2}),
              HasSubstr("is transposes"));
  EXPECT_THAT(weak_verdict({.halo = 0.1, .transpose = 0.2, .reduce = 0.3}),
              HasSubstr("is reductions"));
}

TEST(Verdict, SaysHowFarItScales) {
  EXPECT_THAT(weak_verdict({.halo = 0.25}), HasSubstr("Scales to 8 ranks, the most measured"));
  EXPECT_THAT(weak_verdict({.halo = 0.26}),
              HasSubstr("Does not scale past its baseline of 1 rank"));
  EXPECT_THAT(weak_verdict({.halo = 0.01}), HasSubstr("No loss stands out"));
  EXPECT_THAT(weak_verdict({.compute = 0.9}), AllOf(HasSubstr("111.1%"), HasSubstr("superlinear")));
  EXPECT_THAT(verdict_on(inputs_with({point_with(4, {})})), HasSubstr("4 ranks alone"));
  EXPECT_THAT(
      verdict_on(synthetic_sweep("weak", {1, 2, 4, 8},
                                 [](double ranks) { return Step{.halo = ranks == 4 ? 1.0 : 0}; })),
      AllOf(HasSubstr("Scales to 2 ranks at"), HasSubstr("recovers to 100.0% at 8 ranks")));
}

TEST(Verdict, SaysWhatCannotBeTrusted) {
  Inputs inputs = synthetic_sweep("weak", {1, 2, 4, 8}, [](double) { return Step{}; });
  inputs.results.points[1].warnings = {{"shared-gpu", ""}, {"profiled", ""}};
  inputs.results.points[2].rank_cells.assign(4, 1200);
  inputs.results.points[3].status = Status::wrong;
  EXPECT_THAT(verdict_on(inputs),
              AllOf(HasSubstr("Scales to 4 ranks"), HasSubstr("wrong answer on 8 ranks"),
                    testing::StartsWith(
                        "Do not trust the times on 2 ranks: profiled; or on 2 ranks: shared GPU."),
                    HasSubstr("work per rank varies")));
}

}  // namespace
}  // namespace distbench::test
