#pragma once

#include "decomposition/domain.hpp"

namespace distbench {

/// One rank's memory.
struct Footprint {
  double field_bytes = 0;
  double message_bytes = 0;
  /// Pinned copies of a GPU's messages.
  double staging_bytes = 0;

  [[nodiscard]] double device_bytes() const { return field_bytes + message_bytes; }
};

/// What a case declares its fields and exchanges to. The same declaration allocates them in a
/// domain, or adds them up for a plan, where they have layouts and no memory.
class RankStorage {
 public:
  RankStorage(Domain& domain)
      : partition(domain.partition()),
        rank(domain.ranks().rank()),
        self_messages(domain.options().self_messages),
        domain_(&domain) {}
  RankStorage(const Partition& cuts, int own_rank, bool sends_to_itself, Footprint& sum)
      : partition(cuts), rank(own_rank), self_messages(sends_to_itself), sum_(&sum) {}

  template <class Real>
  [[nodiscard]] Field<Real> add_field(const std::string& name, const FieldShape& shape) const {
    if (domain_ != nullptr) return domain_->add_field<Real>(name, shape);
    const FieldLayout layout(partition, rank, shape, sizeof(Real));
    count(&Footprint::field_bytes, layout.total_bytes);
    return {{name, layout}};
  }

  /// Null in a plan.
  [[nodiscard]] HaloExchange* add_exchange(std::vector<AnyField> fields, Reach reach) const;
  /// For a device::Periodic kernel, which needs no halo where its rank is its own neighbour.
  [[nodiscard]] HaloExchange* add_exchange_without_wraps(std::vector<AnyField> fields) const;

  [[nodiscard]] device::Buffer add_buffer(std::string_view label, double Footprint::*use,
                                          Index bytes) const;
  /// For memory that its owner allocates.
  void count(double Footprint::*use, Index bytes) const;

  const Partition& partition;
  const int rank;
  const bool self_messages;

 private:
  // One of these is null.
  Domain* domain_ = nullptr;
  Footprint* sum_ = nullptr;
};

}  // namespace distbench
