// Runs a GPU block's tile logic on host threads, in AMD's width too, which the emulator lacks.

#include "device/patterns/gpu_flux_tile.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "tests/device/synthetic_fluxes.hpp"
#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

using device::gpu::flux_threads;
using device::gpu::FluxTiling;

class Turn {
 public:
  void give() {
    const std::scoped_lock lock(mutex_);
    given_ = true;
    changed_.notify_one();
  }
  void await() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return std::exchange(given_, false); });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool given_ = false;
};

struct TakingTurns {
  Turn& own;
  Turn& next;

  void barrier() const {
    next.give();
    own.await();
  }
};

/// Threads run one at a time, from barrier to barrier, in a fixed order. Each thus gets as far
/// ahead of the later ones as the barriers allow, so a missing barrier gives a wrong answer every
/// time.
void run_block(const SyntheticFluxes& kernel, const FluxTiling& tiling, Index tile, bool reversed) {
  device::gpu::FluxScratch<double> scratch{};
  std::ranges::fill(scratch.faces, NAN);
  std::vector<Turn> turns(flux_threads);
  std::vector<std::jthread> threads;
  threads.reserve(flux_threads);
  for (int place = 0; place < flux_threads; ++place) {
    threads.emplace_back([&, place] {
      auto& next = turns[(place + 1) % flux_threads];
      turns[place].await();
      sweep_flux_tile(kernel, tiling, tile, reversed ? flux_threads - 1 - place : place, scratch,
                      TakingTurns{turns[place], next});
      next.give();
    });
  }
  turns.front().give();
}

TEST(GpuFluxTile, GivesEachCellItsOwnSixFacesOnEitherVendor) {
  for (const int lanes : {32, 64}) {
    for (const Box& box : {Box{{1, 2, 3}, {71, 11, 8}}, Box{{0, 0, 0}, {3, 67, 3}}}) {
      const Cell size{box.end.x + 1, box.end.y + 1, box.end.z + 1};
      std::vector<double> expected(size.x * size.y * size.z);
      const View<double> view{expected.data(), size.x, size.x * size.y};
      for_each_in(box, [&](Cell at) { view(at.x, at.y, at.z) = SyntheticFluxes::outflow_of(at); });

      const FluxTiling tiling(box, lanes);
      for (const bool reversed : {false, true}) {
        std::vector<double> sums(expected.size());
        for (Index tile = 0; tile < tiling.tiles(); ++tile) {
          run_block({{sums.data(), view.stride_y, view.stride_z}}, tiling, tile, reversed);
        }
        EXPECT_TRUE(sums == expected) << lanes << " lanes, " << box.extent(0) << " wide";
      }
    }
  }
}

TEST(GpuFluxTile, TilesCoverALargeBoxAndTheirEdgesFitTheScratch) {
  for (const int lanes : {32, 64}) {
    for (const Index width : {1, 3, 5, 16, 33, 512}) {
      const FluxTiling tiling({{}, {width, 509, 2003}}, lanes);
      Index cells = 0;
      for (Index tile = 0; tile < tiling.tiles(); ++tile) cells += tiling.tile(tile).cells();
      EXPECT_EQ(cells, tiling.box.cells());
      EXPECT_LE((tiling.width + tiling.rows()) * tiling.planes, device::gpu::max_edge_faces);
    }
  }
}

}  // namespace
}  // namespace distbench::test
