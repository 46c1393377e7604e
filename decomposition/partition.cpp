#include "decomposition/partition.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace distbench {

Partition::Partition(Cuts cuts, const Axes& periodic, bool folds)
    : cuts_(std::move(cuts)), topology_{periodic, folds} {
  if (folds && (!periodic[0] || periodic[1])) {
    throw std::invalid_argument("a grid that folds must be periodic in x, and not in y");
  }
  for (const std::vector<Index>& axis : cuts_) {
    const bool rising = std::ranges::adjacent_find(axis, std::greater_equal()) == axis.end();
    if (axis.size() < 2 || axis.front() != 0 || !rising) {
      throw std::invalid_argument("a partition's cuts must rise from 0");
    }
  }
}

Partition Partition::even(const Triple& global_size, const Triple& shape, const Axes& periodic,
                          bool folds) {
  Cuts cuts;
  for (int axis = 0; axis < 3; ++axis) {
    const Index shorter = global_size[axis] / shape[axis];
    const Index longer_pieces = global_size[axis] % shape[axis];
    for (Index piece = 0; piece <= shape[axis]; ++piece) {
      cuts[axis].push_back(piece * shorter + std::min(piece, longer_pieces));
    }
  }
  return {std::move(cuts), periodic, folds};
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
    if (!periodic()[axis] && (place[axis] < 0 || place[axis] >= ranks[axis])) return std::nullopt;
    place[axis] = (place[axis] + ranks[axis]) % ranks[axis];
  }
  return static_cast<int>(place[0] + ranks[0] * (place[1] + ranks[1] * place[2]));
}

std::vector<int> Partition::ranks_in(const Box& box) const {
  const auto piece_with = [this](int axis, Index cell) {
    const std::vector<Index>& cuts = cuts_[axis];
    return std::upper_bound(cuts.begin(), cuts.end() - 1, cell) - cuts.begin() - 1;
  };
  const Triple pieces = shape();
  std::vector<int> ranks;
  for (Index z = piece_with(2, box.begin.z); z <= piece_with(2, box.end.z - 1); ++z) {
    for (Index y = piece_with(1, box.begin.y); y <= piece_with(1, box.end.y - 1); ++y) {
      for (Index x = piece_with(0, box.begin.x); x <= piece_with(0, box.end.x - 1); ++x) {
        ranks.push_back(static_cast<int>(x + pieces[0] * (y + pieces[1] * z)));
      }
    }
  }
  return ranks;
}

}  // namespace distbench
