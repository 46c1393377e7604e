#include "decomposition/host_values.hpp"

#include <algorithm>
#include <cmath>

namespace distbench {
namespace {

/// Calls visit(value, x, y, z) on a copy of each plane, and puts the copy back if it `writes`.
template <class Real, class Visit>
void visit_planes(const Domain& domain, const AnyField& field, bool writes, Visit visit) {
  const FieldLayout& layout = field.layout;
  const Triple& origin = layout.global_origin;
  const Index count = layout.offset_of({layout.extent[0], layout.extent[1] - 1, 0});
  for (Index k = 0; k < layout.extent[2]; ++k) {
    Real* plane = &field.view_as<Real>()(0, 0, k);
    std::vector<Real> values = device::download(domain.stream(), plane, count);
    for (Index j = 0; j < layout.extent[1]; ++j) {
      for (Index i = 0; i < layout.extent[0]; ++i) {
        visit(values[layout.offset_of({i, j, 0})], origin[0] + i, origin[1] + j, origin[2] + k);
      }
    }
    if (!writes) continue;
    device::copy(domain.stream(), plane, values.data(), count * layout.value_bytes);
    domain.stream().synchronize();
  }
}

template <class Visit>
void visit_values(const Domain& domain, const AnyField& field, bool writes, Visit visit) {
  if (field.layout.value_bytes == sizeof(float)) {
    visit_planes<float>(domain, field, writes, visit);
  } else {
    visit_planes<double>(domain, field, writes, visit);
  }
}

}  // namespace

void set_field(const Domain& domain, const AnyField& field, const Formula& formula) {
  visit_values(domain, field, true, [&]<class Real>(Real& value, Index x, Index y, Index z) {
    value = static_cast<Real>(formula(x, y, z));
  });
}

double largest_error(const Domain& domain, const AnyField& field, const Formula& formula) {
  constexpr double huge = 1e300;
  double largest = 0;
  visit_values(domain, field, false, [&](double value, Index x, Index y, Index z) {
    const double error = std::abs(value - formula(x, y, z));
    largest = std::max(largest, error < huge ? error : huge);
  });
  return domain.ranks().max(largest);
}

}  // namespace distbench
