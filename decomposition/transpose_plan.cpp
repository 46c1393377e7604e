#include "decomposition/transpose_plan.hpp"

namespace distbench {

TransposePlan plan_transpose(const Distribution& from, const Distribution& to, int rank,
                             int value_bytes, bool self_messages) {
  TransposePlan plan;
  const auto ranks = static_cast<int>(from.size());
  const auto packed = [value_bytes](const Box& box) {
    return std::vector<PackedBox>(box.empty() ? 0 : 1, {0, box, value_bytes});
  };
  // Each rank starts with the next one, so that all do not send to rank 0 at once.
  for (int turn = 1; turn <= ranks; ++turn) {
    const int peer = (rank + turn) % ranks;
    const Box sent = shared_cells(from[rank], to[peer]);
    const Box received = shared_cells(from[peer], to[rank]);
    if (peer == rank && !self_messages) {
      plan.kept = sent;
    } else {
      plan.add_message(peer, packed(sent), packed(received), value_bytes);
    }
  }
  return plan;
}

}  // namespace distbench
