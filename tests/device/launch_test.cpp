#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <random>
#include <set>

#include "device/fft.hpp"
#include "device/runtime.hpp"
#include "device/thread_share.hpp"
#include "sweep/measure/flux_tile_trial.hpp"

#include "tests/device/launch_probes.hpp"
#include "tests/device/synthetic_fluxes.hpp"
#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

// Thin, wide, several tiles, more rows or planes than a GPU's grid holds, and empty.
const std::vector<Box> awkward_boxes{{{1, 1, 1}, {2, 38, 12}},    {{3, 0, 2}, {134, 7, 9}},
                                     {{0, 1, 0}, {4099, 20, 2}},  {{0, 0, 0}, {1, 1, 270001}},
                                     {{0, 2, 0}, {1, 270001, 1}}, {{2, 2, 2}, {5, 2, 5}}};

class LaunchPattern : public testing::Test {
 protected:
  void SetUp() override {
    if (Communicator::world().size() > 1) GTEST_SKIP() << "more ranks would only repeat it";
  }

  device::Stream stream;
};

TEST_F(LaunchPattern, ReachesEachCellOfTheBoxOnceAndNoOther) {
  for (const Box& box : awkward_boxes) {
    const Cell size{box.end.x + 1, box.end.y + 1, box.end.z + 1};
    std::vector<int> expected(size.x * size.y * size.z);
    for_each_in(box,
                [&](Cell cell) { expected[cell.x + size.x * (cell.y + size.y * cell.z)] = 1; });
    EXPECT_TRUE(visits(stream, size, box, false) == expected) << box.cells();
    EXPECT_TRUE(visits(stream, size, box, true) == expected) << box.cells();
  }
}

TEST_F(LaunchPattern, FluxDivergenceGivesEachCellItsOwnSixFaces) {
  for (const Box& box : awkward_boxes) {
    const Cell size{box.end.x + 1, box.end.y + 1, box.end.z + 1};
    std::vector<double> expected(size.x * size.y * size.z);
    for_each_in(box, [&](Cell cell) {
      expected[cell.x + size.x * (cell.y + size.y * cell.z)] = SyntheticFluxes::outflow_of(cell);
    });
    for (const device::FluxTile tile : device::flux_tiles) {
      stream.set_flux_tile(tile);
      EXPECT_TRUE(outflows(stream, size, box, 3) == expected)
          << box.cells() << " " << name_of(tile);
    }
  }
}

TEST_F(LaunchPattern, FluxDivergenceInTwoDimensionsGivesEachCellItsOwnFourFaces) {
  for (const Box& box :
       {Box{{3, 1, 0}, {601, 71, 1}}, Box{{1, 0, 0}, {3, 90, 1}}, awkward_boxes[1]}) {
    const Cell size{box.end.x + 1, box.end.y + 1, box.end.z};
    std::vector<double> expected(size.x * size.y * size.z);
    for_each_in(box, [&](Cell cell) {
      expected[cell.x + size.x * (cell.y + size.y * cell.z)] =
          SyntheticPlaneFluxes::outflow_of(cell);
    });
    for (const device::FluxTile tile : device::flux_tiles) {
      stream.set_flux_tile(tile);
      EXPECT_TRUE(outflows(stream, size, box, 2) == expected)
          << box.cells() << " " << name_of(tile);
    }
  }
}

TEST_F(LaunchPattern, AStepsSumAndMaximumCoverEachCellAndStartAfresh) {
  const std::vector<Box> boxes{
      {{0, 0, 0}, {70, 9, 1}}, awkward_boxes[1], awkward_boxes[2], awkward_boxes[5]};
  const auto results = sums_and_maxima(stream, boxes, {66, 8, 0});
  EXPECT_TRUE(std::isnan(results[0].first));
  EXPECT_EQ(results[0].second, INFINITY);
  const auto clean = sums_and_maxima(stream, boxes, {-1, -1, -1});
  EXPECT_EQ(results[1], clean[1]);
  for (std::size_t turn = 0; turn < boxes.size(); ++turn) {
    std::pair<double, double> expected{0, -INFINITY};
    for_each_in(boxes[turn], [&](Cell cell) {
      const auto term = static_cast<double>(-(cell.x + 2 * cell.y + 3 * cell.z) - 1);
      expected = {expected.first + term, std::max(expected.second, term)};
    });
    EXPECT_EQ(clean[turn], expected) << turn;
  }
}

TEST_F(LaunchPattern, APeriodicKernelsNeighboursWrapAlongTheAxesThatHaveAPeriod) {
  std::mt19937 random(13);
  const auto up_to = [&](Index maximum) { return static_cast<Index>(random() % (maximum + 1)); };
  const std::array<Index, 8> widths{1, 2, 15, 16, 17, 32, 64, 200};
  for (int trial = 0; trial < 200; ++trial) {
    const Cell size{widths[trial % 8], 1 + up_to(13), 1 + up_to(13)};
    Box box{{}, size};
    Cell period;
    for (int axis = 0; axis < 3; ++axis) {
      if (up_to(3) > 0) period[axis] = size[axis];
      if (up_to(3) == 0) box.begin[axis] = up_to(size[axis] - 1);
      if (up_to(3) == 0) box.end[axis] -= up_to(box.extent(axis) - 1);
    }
    std::vector<Index> expected(size.x * size.y * size.z);
    for_each_in(box, [&](Cell cell) {
      Neighbours steps;
      for (int axis = 0; axis < 3; ++axis) {
        if (period[axis] == 0) continue;
        steps.back[axis] = (cell[axis] + size[axis] - 1) % size[axis] - cell[axis];
        steps.forth[axis] = (cell[axis] + 1) % size[axis] - cell[axis];
      }
      expected[cell.x + size.x * (cell.y + size.y * cell.z)] = code_of(steps);
    });
    for (const bool prefetching : {false, true}) {
      EXPECT_TRUE(neighbour_codes(stream, size, box, period, prefetching) == expected) << trial;
    }
  }
}

TEST_F(LaunchPattern, LargeBuffersOnACpuStartAtDifferentPlacesInTheirHugePages) {
  if (device::is_gpu()) GTEST_SKIP() << "a GPU's memory hashes its addresses";
  constexpr Index huge_page_bytes = 2 << 20;
  std::vector<device::Buffer> buffers;
  std::set<std::uintptr_t> pages;
  while (buffers.size() < 100) {
    const device::Buffer& buffer = buffers.emplace_back("field", 2 * huge_page_bytes);
    buffer.data()[buffer.bytes() - 1] = {};
    const auto address = reinterpret_cast<std::uintptr_t>(buffer.data());
    EXPECT_EQ(address % 256, 0);
    pages.insert(address % huge_page_bytes / 4096);
  }
  EXPECT_EQ(pages.size(), buffers.size());
}

template <class Real>
void expect_flushed_in_kernels_alone(const device::Stream& stream) {
  const volatile Real least = std::numeric_limits<Real>::min();
  EXPECT_THAT(products<Real>(stream, least, 2), testing::Each(2 * least));
  EXPECT_THAT(products<Real>(stream, least, 0.5), testing::Each(0));
  EXPECT_THAT(products<Real>(stream, least / 2, 4), testing::Each(0));
  const volatile Real denormal = least / 2;
  EXPECT_EQ(denormal * 2, Real{least});
}

TEST_F(LaunchPattern, DenormalsAreZeroInACpusKernelsAndNowhereElse) {
  if (device::is_gpu() && !device::is_emulated()) GTEST_SKIP() << "they do not slow a GPU";
  expect_flushed_in_kernels_alone<float>(stream);
  expect_flushed_in_kernels_alone<double>(stream);
}

TEST_F(LaunchPattern, DenormalsAreZeroInACpusTransforms) {
  if (device::is_gpu() || device::fft_description().empty()) GTEST_SKIP() << "it needs FFTW";
  constexpr Index length = 8;
  constexpr Index count = 40;
  std::vector<float> values(2 * length * count, std::numeric_limits<float>::min() / 2);
  device::Buffer work_area;
  device::Fft(stream, {{length}, count, sizeof(float), nullptr, values.data()}, work_area)
      .forward();
  EXPECT_THAT(values, testing::Each(0));
}

TEST_F(LaunchPattern, ThreadsShareOutPatchesEvenlyAndCoverEachCellOnce) {
  const std::vector<Box> boxes{{{0, 0, 0}, {9, 16, 50}},
                               {{9, 0, 0}, {10, 1, 1}},
                               {{10, 2, 0}, {30, 5, 40}},
                               {{0, 16, 3}, {30, 30, 7}}};
  Index cells = 0;
  for (const Box& box : boxes) cells += box.cells();
  for (const device::Cut cut : {device::Cut::any, device::Cut::rows}) {
    for (const Index threads : {1, 2, 3, 7, 64}) {
      std::vector<int> counts(Index{30} * 30 * 50);
      const auto add = [&](const Box& box, int count) {
        for_each_in(box, [&](Cell cell) { counts[cell.x + 30 * (cell.y + 30 * cell.z)] += count; });
      };
      for (device::ThreadShare share{0, threads}; share.thread < threads; ++share.thread) {
        Index before = 0;
        Index own = 0;
        for (const Box& box : boxes) {
          const Box part = share.part_of(box, cut, before, cells);
          before += box.cells();
          if (part.empty()) continue;
          EXPECT_TRUE(cut == device::Cut::any || part.extent(2) == box.extent(2));
          add(part, 1);
          own += part.cells();
        }
        // The largest layer has 800 cells.
        EXPECT_LE(std::abs(own - cells / threads), 800) << threads;
      }
      for (const Box& box : boxes) add(box, -1);
      EXPECT_EQ(std::ranges::count(counts, 0), std::ssize(counts)) << threads;
    }
  }
}

TEST_F(LaunchPattern, ReducesOverEachCellOnce) {
  for (const Box& box : awkward_boxes) {
    Index expected = 0;
    for_each_in(box, [&](Cell cell) { expected += cell.x + 2 * cell.y + 3 * cell.z; });
    const Index counted_before = stream.counts().cells_reduced;
    EXPECT_EQ(reduced_coordinates(stream, box), expected);
    EXPECT_EQ(stream.counts().cells_reduced - counted_before, box.cells());
  }
}

TEST(Buffer, MiddlingOnesStartAtDifferentPlacesInAPage) {
  if (device::is_gpu()) GTEST_SKIP() << "a GPU's runtime places them";
  std::vector<device::Buffer> buffers;
  std::set<std::uintptr_t> places;
  while (buffers.size() < 16) {
    const device::Buffer& buffer = buffers.emplace_back("surface", 512 << 10);
    places.insert(reinterpret_cast<std::uintptr_t>(buffer.data()) % 4096);
  }
  EXPECT_EQ(places.size(), buffers.size());
}

}  // namespace
}  // namespace distbench::test
