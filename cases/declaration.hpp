#pragma once

#include "cases/case.hpp"
#include "decomposition/rank_storage.hpp"

namespace distbench {

/// CaseNeeds::declare, for a case that keeps its fields and exchanges in Fields(storage, setup...).
template <template <class> class Fields, class... Setup>
auto declared_by(Setup... setup) {
  return [=](const RankStorage& storage, Precision precision) {
    if (precision == Precision::f32) return Fields<float>(storage, setup...).state();
    return Fields<double>(storage, setup...).state();
  };
}

}  // namespace distbench
