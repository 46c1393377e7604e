#pragma once

#include "device/view.hpp"

namespace distbench::device {

template <class Value>
struct Partial {
  /// Those visited, so that a kernel that never ran cannot pass for one that found nothing.
  Index cells = 0;
  Value value{};
};

struct RowShares {
  Box box;
  Index teams;
  /// A Partial for each member of each team.
  void* partials;
};

template <class Kernel>
struct ReduceRows : RowShares {
  static constexpr const char* label = Kernel::label;

  Kernel kernel;

  DISTBENCH_FUNCTION void operator()(Index team, int member) const {
    const Index rows = box.extent(1) * box.extent(2);
    Partial<typename Kernel::Value> partial;
    for (Index row = rows * team / teams; row < rows * (team + 1) / teams; ++row) {
      const Index j = box.begin.y + row % box.extent(1);
      const Index k = box.begin.z + row / box.extent(1);
      for (Index i = box.begin.x + member; i < box.end.x; i += team_size) {
        partial.value = Kernel::combine(partial.value, kernel(i, j, k));
        ++partial.cells;
      }
    }
    static_cast<decltype(partial)*>(partials)[team * team_size + member] = partial;
  }
};

}  // namespace distbench::device
