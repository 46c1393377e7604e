#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include "cases/ocean/geography.hpp"
#include "cases/ocean/wet_boxes.hpp"

#include "tests/support/rig.hpp"

namespace distbench::ocean {
namespace {

constexpr MeshShape tripolar{GridKind::tripolar};

template <class Visit>
void for_each_centre(Index columns, Index rows, Visit visit) {
  test::for_each_in({{}, {columns, rows, 1}}, [&](const Cell& cell) {
    visit(static_cast<double>(cell.x) + 0.5, static_cast<double>(cell.y) + 0.5);
  });
}

TEST(OceanMesh, TheCellsAreasAddUpToTheSpheres) {
  const double sphere = 4 * std::numbers::pi * earth_radius * earth_radius;
  for (const auto& [columns, rows] : {std::pair(360, 180), {37, 29}, {8, 5}}) {
    for (const double edge : {90.0, 75.0}) {
      const Mesh mesh(columns, rows, {GridKind::tripolar, edge});
      double sum = 0;
      for_each_centre(columns, rows, [&](double i, double j) { sum += mesh.area(i, j); });
      // Less Antarctica.
      EXPECT_NEAR(sum / sphere, (1 + std::sin(edge * degree)) / 2, 1e-12) << columns;
    }
  }
}

TEST(OceanMesh, WetCellsAreRectanglesOfTheirOwnLengths) {
  const Mesh mesh(360, 165, tripolar);
  const double min_spacing = mesh.min_spacing();
  for_each_centre(360, 165, [&](double i, double j) {
    if (mesh.is_by_a_pole(i, j)) return;
    ASSERT_NEAR(mesh.length(0, i, j) * mesh.length(1, i, j) / mesh.area(i, j), 1, 0.02)
        << i << " " << j;
    const Heading along_x = mesh.heading(0, i, j);
    const Heading along_y = mesh.heading(1, i, j);
    ASSERT_NEAR(along_x.east * along_y.north - along_x.north * along_y.east, 1, 1e-4);
    ASSERT_GT(1.001 / std::hypot(1 / mesh.length(0, i, j), 1 / mesh.length(1, i, j)), min_spacing);
  });
}

TEST(OceanMesh, BothPolesAreInContinentsAndTheNorthPoleIsAtSea) {
  const Geography geography({360, 165, 10}, true, {GridKind::tripolar, 75, 0});
  for (const Index pole : {0, 180}) {
    const Position at = geography.mesh().position(static_cast<double>(pole), 150);
    EXPECT_NEAR(at.longitude / degree, 80 + static_cast<double>(pole), 1e-9);
    EXPECT_NEAR(at.latitude / degree, 60, 1e-9);
    test::for_each_in({{pole - 10, 130, 0}, {pole + 10, 165, 1}},
                      [&](const Cell& cell) { ASSERT_EQ(geography.levels(cell.x, cell.y), 0); });
  }
  EXPECT_NEAR(geography.mesh().position(90, 165).latitude / degree, 90, 1e-9);
  EXPECT_EQ(geography.levels(90, 164), 10);
}

TEST(OceanMesh, AtAnySizeAWetCellHasAnAreaAndTheFoldRepeatsTheFloor) {
  for (Index columns = 1; columns <= 20; ++columns) {
    for (Index rows = 1; rows <= 20; ++rows) {
      const Geography geography({columns, rows, 3}, false, tripolar);
      test::for_each_in({{}, {columns, rows, 1}}, [&](const Cell& cell) {
        const Index levels = geography.levels(cell.x, cell.y);
        ASSERT_EQ(geography.levels(columns - 1 - cell.x, 2 * rows - 1 - cell.y), levels);
        const double area = geography.mesh().area(static_cast<double>(cell.x) + 0.5,
                                                  static_cast<double>(cell.y) + 0.5);
        ASSERT_TRUE(levels == 0 || area > 1e9) << columns << "x" << rows;
      });
    }
  }
}

TEST(WetBoxes, CoverEachWetCellOnceAndSkipMostLand) {
  const Geography geography({360, 180, 50}, true);
  const auto levels = [&](Index i, Index j) { return geography.levels(i, j); };
  for (const Box& whole : {Box{{}, {360, 180, 50}}, Box{{3, 41, 7}, {301, 160, 44}}}) {
    std::map<std::pair<Index, Index>, Index> floors;
    Index computed = 0;
    for (const Box& box : wet_boxes(whole, 4, levels)) {
      ASSERT_EQ(shared_cells(box, whole).cells(), box.cells());
      ASSERT_EQ(box.begin.z, whole.begin.z);
      computed += box.cells();
      test::for_each_in({box.begin, {box.end.x, box.end.y, box.begin.z + 1}},
                        [&](const Cell& cell) {
                          ASSERT_TRUE(floors.emplace(std::pair(cell.x, cell.y), box.end.z).second);
                        });
    }
    Index wet = 0;
    test::for_each_in({whole.begin, {whole.end.x, whole.end.y, whole.begin.z + 1}},
                      [&](const Cell& cell) {
                        const Index floor = std::min(levels(cell.x, cell.y), whole.end.z);
                        if (floor <= whole.begin.z) return;
                        wet += floor - whole.begin.z;
                        ASSERT_GE((floors[{cell.x, cell.y}]), floor);
                      });
    EXPECT_LT(static_cast<double>(computed), 1.25 * static_cast<double>(wet));
  }
}

}  // namespace
}  // namespace distbench::ocean
