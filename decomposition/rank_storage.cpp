#include "decomposition/rank_storage.hpp"

namespace distbench {

HaloExchange* RankStorage::add_exchange(std::vector<AnyField> fields, Reach reach) const {
  if (domain_ != nullptr) return &domain_->add_exchange(std::move(fields), reach);
  const HaloPlan plan = plan_halos(partition, rank, layouts_of(fields), reach, self_messages);
  count(&Footprint::message_bytes, plan.outgoing_bytes + plan.incoming_bytes);
  count(&Footprint::staging_bytes, plan.outgoing_bytes + plan.incoming_bytes);
  return nullptr;
}

HaloExchange* RankStorage::add_exchange_without_wraps(std::vector<AnyField> fields) const {
  // A wrap takes no memory, so a plan need not know of it.
  const Cell period = domain_ != nullptr ? domain_->period() : Cell{};
  for (AnyField& field : fields) {
    for (int axis = 0; axis < 3; ++axis) {
      if (period[axis] > 0) field.layout.halo[axis] = 0;
    }
  }
  return add_exchange(std::move(fields), Reach::faces);
}

device::Buffer RankStorage::add_buffer(std::string_view label, double Footprint::*use,
                                       Index bytes) const {
  count(use, bytes);
  return {label, domain_ != nullptr ? bytes : 0};
}

void RankStorage::count(double Footprint::*use, Index bytes) const {
  if (sum_ != nullptr) sum_->*use += static_cast<double>(bytes);
}

}  // namespace distbench
