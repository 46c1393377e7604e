#include "cases/ocean/geography.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "sweep/plan/plan.hpp"

#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

using ocean::Geography;
using ocean::ocean_periodic;
using testing::HasSubstr;

/// The most wet cells on any rank, over the mean.
double wet_imbalance(const Geography& geography, const Partition& partition) {
  const auto ranks = static_cast<int>(product(partition.shape()));
  std::vector<double> wet(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    const Triple origin = partition.origin(rank);
    const Triple extent = partition.extent(rank);
    for_each_in({{}, {extent[0], extent[1], 1}}, [&](const Cell& cell) {
      wet[rank] += static_cast<double>(geography.levels(origin[0] + cell.x, origin[1] + cell.y));
    });
  }
  return std::ranges::max(wet) * ranks / std::accumulate(wet.begin(), wet.end(), 0.0);
}

TEST(Geography, WetCutsShareOutWhatEvenCutsDoNot) {
  const Geography geography({360, 180, 50}, true);
  for (const Triple& shape : {Triple{2, 1, 1}, {1, 2, 1}, {8, 1, 1}, {1, 7, 1}}) {
    EXPECT_GT(wet_imbalance(geography, Partition::even(geography.size(), shape, ocean_periodic)),
              1.1);
    EXPECT_LT(wet_imbalance(geography, {geography.wet_cuts(shape, {3, 3, 1}), ocean_periodic}),
              1.03);
  }
}

TEST(Geography, WetCutsLeaveNoRankThinnerThanItsHalo) {
  const Partition partition(Geography({125, 60, 5}, true).wet_cuts({4, 2, 1}, {30, 30, 1}),
                            ocean_periodic);
  for (int rank = 0; rank < 8; ++rank) {
    EXPECT_GE(partition.extent(rank)[0], 30);
    EXPECT_EQ(partition.extent(rank)[1], 30);
    EXPECT_GE(product(partition.extent(partition.largest_rank())), product(partition.extent(rank)));
  }
}

TEST(Geography, AFinerGridIsTheSameOceanWithAShorterStep) {
  const Geography coarse({360, 180, 50}, true);
  const Geography fine({1080, 540, 50}, true);
  for_each_in({{}, {360, 180, 1}}, [&](const Cell& cell) {
    ASSERT_EQ(coarse.levels(cell.x, cell.y), fine.levels(3 * cell.x + 1, 3 * cell.y + 1));
  });
  EXPECT_NEAR(coarse.time_step(30, TimeScheme::rk3) / fine.time_step(30, TimeScheme::rk3), 3, 1e-9);
}

TEST(Geography, TheDefaultGridIsNoPartOfAPointsName) {
  const Catalogue catalogue = built_in_catalogue();
  const Matrix matrix{.cases = {"ocean"},
                      .options = {{"grid", {"latitude-longitude", "tripolar"}}}};
  const Plan plan = make_plan({.matrix = matrix}, catalogue, 1);
  EXPECT_EQ(to_text(plan.at(0).key.options),
            "balance=cells barotropic=each bathymetry=continents closure=vertical scheme=weno5 "
            "stepper=rk3 substeps=30 tracers=2");
  EXPECT_EQ(plan.at(1).key.options.at("grid"), "tripolar");
}

TEST(Geography, ThePlanRefusesASplitInZAndAHaloWiderThanARank) {
  const Catalogue catalogue = built_in_catalogue();
  const auto refusal = [&](const Triple& shape) {
    const Matrix matrix{.cases = {"ocean"},
                        .sizes = {{100, 100, 10}},
                        .options = {{"barotropic", {"wide"}}},
                        .partitions = {shape}};
    return make_plan({.matrix = matrix}, catalogue, 4).at(0).refusal.text;
  };
  EXPECT_EQ(refusal({2, 2, 1}), "");
  EXPECT_THAT(refusal({2, 1, 2}), HasSubstr("use 1 rank in z"));
  EXPECT_THAT(
      refusal({4, 1, 1}),
      HasSubstr(
          "substeps=30 needs 30; use at most 3 ranks in x, or a larger --size, or fewer substeps"));
}

}  // namespace
}  // namespace distbench::test
