#include "sweep/measure/needs_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/input_error.hpp"

namespace distbench {
namespace {

void check_member(const char* member, std::int64_t declared, std::int64_t made) {
  if (made <= declared) return;
  throw InputError(fmt::format("the case's needs give {} for {}, but its simulation has {}",
                               declared, member, made));
}

}  // namespace

void check_needs(const CaseNeeds& needs, Domain& domain, const Simulation& simulation) {
  const std::vector<AnyField> state = simulation.state();
  if (!needs.declare) {
    check_member("fields", needs.fields, domain.field_count());
    check_member("exchanges", std::ssize(needs.exchanges), std::ssize(domain.exchanges()));
    check_member("state_fields", needs.state_fields, std::ssize(state));
  }
  for (const HaloExchange& exchange : domain.exchanges()) {
    for (const AnyField& field : exchange.fields()) {
      for (int axis = 0; axis < 3; ++axis) {
        // Halos beyond the walls of a whole axis are never exchanged.
        if (!needs.splittable[axis] && !needs.periodic[axis]) continue;
        check_member("halo", needs.halo[axis], field.layout.halo[axis]);
      }
    }
  }
  for (const AnyField& field : state) {
    if (std::ranges::count(state, field.name, &AnyField::name) == 1) continue;
    throw InputError(
        fmt::format("the case's state has two fields called {}; rename one", field.name));
  }
}

}  // namespace distbench
