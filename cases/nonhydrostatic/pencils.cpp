#include "cases/nonhydrostatic/pencils.hpp"

namespace distbench::nonhydrostatic {
namespace {

/// The box, with one of `pieces` nearly equal parts of [begin, end) along the axis.
Box with_piece(Box box, int axis, Index begin, Index end, Index piece = 0, Index pieces = 1) {
  box.begin[axis] = begin + (end - begin) * piece / pieces;
  box.end[axis] = begin + (end - begin) * (piece + 1) / pieces;
  return box;
}

}  // namespace

Pencils::Pencils(const Partition& partition) : splits_x(partition.shape()[0] > 1) {
  const Triple size = partition.global_size();
  const Triple shape = partition.shape();
  const Index ranks_in_a_layer = shape[0] * shape[1];
  const Index x_modes = size[0] / 2 + 1;
  PencilStage along_x{.axes = {0}};
  PencilStage along_y{.axes = {1}, .y_is_slowest = true};
  PencilStage along_z;
  for (int rank = 0; rank < product(shape); ++rank) {
    const Triple place = partition.coordinates(rank);
    Box box{to_cell(partition.origin(rank)), to_cell(partition.extent(rank))};
    for (int axis = 0; axis < 3; ++axis) box.end[axis] += box.begin[axis];
    cells.push_back(box);

    box = with_piece(box, 1, box.begin.y, box.end.y, place[0], shape[0]);
    rows.push_back(with_piece(box, 0, 0, size[0]));
    along_x.boxes.push_back(with_piece(box, 0, 0, x_modes));
    box = with_piece(box, 0, 0, x_modes, rank % ranks_in_a_layer, ranks_in_a_layer);
    along_y.boxes.push_back(with_piece(box, 1, 0, size[1]));
    box = with_piece(box, 1, 0, size[1], place[2], shape[2]);
    along_z.boxes.push_back(with_piece(box, 2, 0, size[2]));
  }

  // An axis that is whole already joins the stage before.
  stages.push_back(std::move(along_x));
  if (ranks_in_a_layer > 1) {
    stages.push_back(std::move(along_y));
  } else {
    stages.back().axes = {1, 0};
  }
  if (shape[2] > 1) stages.push_back(std::move(along_z));
  if (!partition.periodic()[2]) return;
  std::vector<int>& axes = stages.back().axes;
  axes.insert(stages.back().y_is_slowest ? axes.end() : axes.begin(), 2);
}

std::vector<PencilMove> Pencils::moves() const {
  std::vector<PencilMove> all;
  if (splits_x) all.push_back({&cells, &rows, 1});
  for (std::size_t stage = 1; stage < stages.size(); ++stage) {
    all.push_back({&stages[stage - 1].boxes, &stages[stage].boxes, 2});
  }
  return all;
}

Index Pencils::max_reals(int rank) const {
  Index maximum = 0;
  for (const PencilStage& stage : stages) maximum = larger(maximum, 2 * stage.boxes[rank].cells());
  return maximum;
}

}  // namespace distbench::nonhydrostatic
