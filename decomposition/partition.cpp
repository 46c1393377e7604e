#include "decomposition/partition.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace distbench {

Partition::Partition(Cuts cuts, const Axes& periodic)
    : cuts_(std::move(cuts)), periodic_(periodic) {
  for (const std::vector<Index>& axis : cuts_) {
    const bool rising = std::ranges::adjacent_find(axis, std::greater_equal()) == axis.end();
    if (axis.size() < 2 || axis.front() != 0 || !rising) {
      throw std::invalid_argument("a partition's cuts must rise from 0");
    }
  }
}

Partition Partition::even(const Triple& global_size, const Triple& shape, const Axes& periodic) {
  Cuts cuts;
  for (int axis = 0; axis < 3; ++axis) {
    const Index shorter = global_size[axis] / shape[axis];
    const Index longer_pieces = global_size[axis] % shape[axis];
    for (Index piece = 0; piece <= shape[axis]; ++piece) {
      cuts[axis].push_back(piece * shorter + std::min(piece, longer_pieces));
    }
  }
  return {std::move(cuts), periodic};
}

Triple Partition::shape() const {
  return {std::ssize(cuts_[0]) - 1, std::ssize(cuts_[1]) - 1, std::ssize(cuts_[2]) - 1};
}

Triple Partition::global_size() const {
  return {cuts_[0].back(), cuts_[1].back(), cuts_[2].back()};
}

Triple Partition::coordinates(int rank) const {
  const Triple ranks = shape();
  return {rank % ranks[0], rank / ranks[0] % ranks[1], rank / (ranks[0] * ranks[1])};
}

Triple Partition::origin(int rank) const {
  Triple first = coordinates(rank);
  for (int axis = 0; axis < 3; ++axis) first[axis] = cuts_[axis].at(first[axis]);
  return first;
}

Triple Partition::extent(int rank) const {
  Triple cells = coordinates(rank);
  for (int axis = 0; axis < 3; ++axis) {
    cells[axis] = cuts_[axis].at(cells[axis] + 1) - cuts_[axis].at(cells[axis]);
  }
  return cells;
}

int Partition::largest_rank() const {
  Index rank = 0;
  for (int axis = 2; axis >= 0; --axis) {
    std::vector<Index> widths(cuts_[axis].size());
    std::adjacent_difference(cuts_[axis].begin(), cuts_[axis].end(), widths.begin());
    rank = rank * shape()[axis] + (std::ranges::max_element(widths) - widths.begin() - 1);
  }
  return static_cast<int>(rank);
}

std::optional<int> Partition::neighbour(int rank, const Triple& direction) const {
  const Triple ranks = shape();
  Triple place = coordinates(rank);
  for (int axis = 0; axis < 3; ++axis) {
    place[axis] += direction[axis];
    if (!periodic_[axis] && (place[axis] < 0 || place[axis] >= ranks[axis])) return std::nullopt;
    place[axis] = (place[axis] + ranks[axis]) % ranks[axis];
  }
  return static_cast<int>(place[0] + ranks[0] * (place[1] + ranks[1] * place[2]));
}

}  // namespace distbench
