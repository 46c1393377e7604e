#include "decomposition/transpose_plan.hpp"

namespace distbench {
namespace {

Box shared_cells(Box left, const Box& right) {
  for (int axis = 0; axis < 3; ++axis) {
    left.begin[axis] = larger(left.begin[axis], right.begin[axis]);
    left.end[axis] = smaller(left.end[axis], right.end[axis]);
  }
  return left;
}

}  // namespace

TransposePlan plan_transpose(const Distribution& from, const Distribution& to, int rank,
                             int value_bytes, bool self_messages) {
  TransposePlan plan;
  const auto ranks = static_cast<int>(from.size());
  // Each rank starts with the next one, so that all do not send to rank 0 at once.
  for (int turn = 1; turn <= ranks; ++turn) {
    const int peer = (rank + turn) % ranks;
    const Box sent = shared_cells(from[rank], to[peer]);
    const Box received = shared_cells(from[peer], to[rank]);
    if (peer == rank && !self_messages) {
      plan.kept = sent;
    } else if (!sent.empty() || !received.empty()) {
      plan.messages.push_back({peer, plan.outgoing_bytes, sent.cells() * value_bytes,
                               plan.incoming_bytes, received.cells() * value_bytes});
      if (!sent.empty()) plan.outgoing.push_back({0, sent, plan.outgoing_bytes});
      if (!received.empty()) plan.incoming.push_back({0, received, plan.incoming_bytes});
      plan.outgoing_bytes += sent.cells() * value_bytes;
      plan.incoming_bytes += received.cells() * value_bytes;
    }
  }
  return plan;
}

}  // namespace distbench
