#include "sweep/measure/flux_tile_trial.hpp"

#include <gtest/gtest.h>

namespace distbench {
namespace {

using device::FluxTile;

TEST(FluxTileTrial, KeepsTheFasterShapeWhicheverBatchIsDisturbed) {
  for (const FluxTile faster : device::flux_tiles) {
    for (int disturbed = 0; disturbed < 7; ++disturbed) {
      int batch = 0;
      const FluxTileTrial trial = try_flux_tiles([&](FluxTile tile, std::int64_t steps) {
        const double step_seconds = tile == faster ? 1e-4 : 1.05e-4;
        return static_cast<double>(steps) * step_seconds * (batch++ == disturbed ? 10 : 1);
      });
      EXPECT_EQ(trial.faster(), faster) << disturbed;
      EXPECT_DOUBLE_EQ(std::min(trial.edges_seconds, trial.apron_seconds), 1e-4);
      EXPECT_DOUBLE_EQ(std::max(trial.edges_seconds, trial.apron_seconds), 1.05e-4);
    }
  }
}

TEST(FluxTileTrial, TakesSevenStepsWhereTheyAreLong) {
  std::int64_t total = 0;
  try_flux_tiles([&](FluxTile /*tile*/, std::int64_t steps) {
    total += steps;
    return 0.01 * static_cast<double>(steps);
  });
  EXPECT_EQ(total, 7);
}

}  // namespace
}  // namespace distbench
