#include "cases/ocean/wet_boxes.hpp"

#include <algorithm>
#include <limits>

namespace distbench::ocean {
namespace {

using ColumnLevels = std::function<Index(Index i, Index j)>;

/// Boxes are made of blocks this high. Fewer rows skip more land, but share fewer faces.
constexpr Index block_rows = 8;
constexpr Index max_blocks_in_a_box = 128;
/// Starting a row takes about as long as computing this many cells.
constexpr Index row_overhead = 16;

/// The least box that holds the wet cells of `block`, of the same width.
Box trimmed(const Box& block, const ColumnLevels& levels) {
  Box wet{{block.begin.x, block.end.y, block.begin.z}, {block.end.x, block.begin.y, block.begin.z}};
  for (Index j = block.begin.y; j < block.end.y; ++j) {
    for (Index i = block.begin.x; i < block.end.x; ++i) {
      const Index floor = std::min(levels(i, j), block.end.z);
      if (floor <= block.begin.z) continue;
      wet.begin.y = std::min(wet.begin.y, j);
      wet.end = {wet.end.x, j + 1, std::max(wet.end.z, floor)};
    }
  }
  return wet;
}

/// Joins runs of a strip's blocks, so that the whole costs least.
void add_cheapest_boxes(std::vector<Box>& boxes, const std::vector<Box>& blocks) {
  struct Cover {
    Index cost = std::numeric_limits<Index>::max();
    /// Its last box, and the blocks before that.
    Box last;
    Index before = 0;
  };
  // For each count of blocks from the west.
  std::vector<Cover> best(blocks.size() + 1);
  best.front().cost = 0;
  for (Index end = 1; end < std::ssize(best); ++end) {
    Box run = blocks[end - 1];
    for (Index first = end - 1; first >= std::max<Index>(end - max_blocks_in_a_box, 0); --first) {
      const Box& block = blocks[first];
      run.begin = {block.begin.x, std::min(run.begin.y, block.begin.y), run.begin.z};
      run.end = {run.end.x, std::max(run.end.y, block.end.y), std::max(run.end.z, block.end.z)};
      const Index rows = run.empty() ? 0 : run.extent(1) * run.extent(2);
      const Index cost = best[first].cost + rows * (run.extent(0) + row_overhead);
      if (cost < best[end].cost) best[end] = {cost, run, first};
    }
  }
  const auto start = std::ssize(boxes);
  for (Index end = std::ssize(blocks); end > 0; end = best[end].before) {
    if (!best[end].last.empty()) boxes.push_back(best[end].last);
  }
  std::reverse(boxes.begin() + start, boxes.end());
}

}  // namespace

std::vector<Box> wet_boxes(const Box& box, Index block_columns, const ColumnLevels& levels) {
  std::vector<Box> boxes;
  for (Index south = box.begin.y; south < box.end.y; south += block_rows) {
    std::vector<Box> blocks;
    for (Index west = box.begin.x; west < box.end.x; west += block_columns) {
      const Cell end{std::min(west + block_columns, box.end.x),
                     std::min(south + block_rows, box.end.y), box.end.z};
      blocks.push_back(trimmed({{west, south, box.begin.z}, end}, levels));
    }
    add_cheapest_boxes(boxes, blocks);
  }
  return boxes;
}

}  // namespace distbench::ocean
