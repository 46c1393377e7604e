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

/// Case::create, for a model that is made from a Setup, which tests can also fill in.
template <template <class> class Model, class Setup>
std::unique_ptr<Simulation> create_from(Domain& domain, Precision precision,
                                        const Settings& options) {
  if (precision == Precision::f32)
    return std::make_unique<Model<float>>(domain, Setup::from(options));
  return std::make_unique<Model<double>>(domain, Setup::from(options));
}

}  // namespace distbench
