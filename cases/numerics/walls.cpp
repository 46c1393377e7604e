#include "cases/numerics/walls.hpp"

#include "cases/numerics/wall_kernels.hpp"
#include "device/launch.hpp"

namespace distbench {
namespace {

/// Layer first_image + n takes the values of layer last_source - n.
template <class Real>
void mirror_layers(const Domain& domain, const Field<Real>& field, const Box& layers, int axis,
                   Index first_image, Index last_source, Real sign) {
  const auto from_layer = [&](Index layer) {
    Cell first;
    first[axis] = layer;
    View<Real> view = field.write();
    view.origin += field.layout.offset_of(first);
    return view;
  };
  View<Real> source = from_layer(last_source);
  if (axis == 0) {
    return device::for_each_cell(domain.stream(), layers,
                                 Mirror<Real, true>{source, from_layer(first_image), sign});
  }
  (axis == 1 ? source.stride_y : source.stride_z) *= -1;
  device::for_each_cell(domain.stream(), layers,
                        Mirror<Real, false>{source, from_layer(first_image), sign});
}

}  // namespace

bool has_lower_wall(const Domain& domain, int axis) {
  return !domain.partition().periodic()[axis] && domain.origin()[axis] == 0;
}

bool has_upper_wall(const Domain& domain, int axis) {
  if (axis == 1 && domain.partition().topology().folds) return false;
  return !domain.partition().periodic()[axis] &&
         domain.origin()[axis] + domain.cells().end[axis] == domain.partition().global_size()[axis];
}

Box off_walls(const Domain& domain, Box box, int axis) {
  if (has_lower_wall(domain, axis)) box.begin[axis] = larger<Index>(box.begin[axis], 1);
  return box;
}

template <class Real>
void mirror_at_walls(const Domain& domain, const Field<Real>& field, const Box& box, int axis,
                     Index depth, Reflection reflection) {
  const Index on_wall = reflection == Reflection::normal_velocity ? 1 : 0;
  const Real sign = reflection == Reflection::even ? 1 : -1;
  Box layers = box;
  for (int other = 0; other < 3; ++other) {
    const Index margin = smaller<Index>(1, field.layout.halo[other]);
    layers.begin[other] -= margin;
    layers.end[other] += margin;
  }
  layers.begin[axis] = 0;
  layers.end[axis] = depth - on_wall;
  if (has_lower_wall(domain, axis) && box.begin[axis] < depth) {
    mirror_layers(domain, field, layers, axis, on_wall - depth, depth - 1, sign);
  }
  const Index end = domain.cells().end[axis];
  if (has_upper_wall(domain, axis) && box.end[axis] + depth > end) {
    mirror_layers(domain, field, layers, axis, end + on_wall, end - 1, sign);
  }
}

template void mirror_at_walls(const Domain&, const Field<double>&, const Box&, int, Index,
                              Reflection);
template void mirror_at_walls(const Domain&, const Field<float>&, const Box&, int, Index,
                              Reflection);

}  // namespace distbench
