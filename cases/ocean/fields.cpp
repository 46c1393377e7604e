#include "cases/ocean/fields.hpp"

#include "cases/ocean/description.hpp"

namespace distbench::ocean {
namespace {

/// Kernels that compute the faces on a fold take a whole row of cells beyond it. They discard the
/// rest, but what they read for it must be there.
FieldShape with_room_for_a_fold(FieldShape shape, const Setup& setup) {
  if (setup.mesh.folds()) shape.halo[1] = std::max<Index>(shape.halo[1], 2);
  return shape;
}

/// A vector's component. The last faces in y are a wall's, and need no row, unless they are a fold.
FieldShape along(int axis, FieldShape shape, const Setup& setup) {
  shape.on_faces[axis] = setup.mesh.folds();
  shape.is_vector = true;
  return shape;
}

std::vector<AnyField> with_halos_of(const Triple& halo, std::vector<AnyField> fields) {
  for (AnyField& field : fields) field = field.with_halo_of(halo);
  return fields;
}

template <class Real>
void add_geography(Fields<Real>& fields, const RankStorage& storage, const Setup& setup) {
  const FieldShape flat = with_room_for_a_fold(setup.surface_shape(), setup);
  fields.wet_levels = storage.add_field<Real>("wet levels", flat);
  fields.per_depth = storage.add_field<Real>("inverse depth", flat);
  for (int axis = 0; axis < 2; ++axis) {
    fields.open[axis] = storage.add_field<Real>("open levels", flat);
    fields.clear_levels[axis] = storage.add_field<Real>("clear levels", flat);
    fields.conductance[axis] = storage.add_field<Real>("conductance", flat);
    fields.per_face_area[axis] = storage.add_field<Real>("inverse face area", flat);
  }
  // One pointer then serves a kernel that reads them all.
  const FieldLayout& layout = fields.wet_levels.layout;
  const Index stride_bytes = layout.stride_z * layout.value_bytes;
  fields.metric_memory =
      storage.add_buffer("the ocean's metrics", &Footprint::field_bytes,
                         layout.total_bytes + (metric::count - 1) * stride_bytes);
  std::byte* memory = fields.metric_memory.data();
  for (Index name = 0; name < metric::count && memory != nullptr; ++name) {
    fields.metrics[name] = {
        {"metric", layout,
         memory + layout.leading_values * layout.value_bytes + name * stride_bytes}};
  }
  if (!setup.mesh.folds()) return;
  for (const char* name : {"longitude", "latitude", "cell_area"}) {
    fields.map.push_back(storage.add_field<Real>(name, {.spans = flat.spans}));
  }
}

}  // namespace

template <class Real>
Fields<Real>::Fields(const RankStorage& storage, const Setup& setup) {
  add_geography(*this, storage, setup);
  const Triple surface_halo = setup.surface_shape().halo;
  const Triple deep_halo{1, 1, 1};
  const FieldShape flat = with_room_for_a_fold(setup.surface_shape(), setup);
  const FieldShape deep = with_room_for_a_fold({deep_halo}, setup);
  const auto add = [&](const std::string& name, const FieldShape& shape) {
    return changing.emplace_back(storage.add_field<Real>(name, shape));
  };
  const auto add_vector = [&](const char* x, const char* y, const FieldShape& shape) {
    return FieldPair<Real>{add(x, along(0, shape, setup)), add(y, along(1, shape, setup))};
  };

  for (Surface* one : {&surface, &turns[0], &turns[1]})
    *one = {add("eta", flat), add_vector("U", "V", flat)};
  for (FieldPair<Real>* pair : {&force, &final_shift, &mean_shift})
    *pair = add_vector("along x", "along y", flat);
  surface.halos = storage.add_exchange(
      with_halos_of(surface_halo,
                    {surface.height, surface.flow[0], surface.flow[1], force[0], force[1]}),
      setup.wide_halo ? Reach::edges_and_corners : Reach::faces);
  const bool is_alone = product(storage.partition.shape()) == 1 && !storage.self_messages;
  if (!setup.wide_halo && (!is_alone || setup.mesh.folds())) {
    for (auto& [height, flow, halos] : turns) {
      halos = storage.add_exchange_without_wraps(
          with_halos_of(surface_halo, {height, flow[0], flow[1]}));
    }
  }

  for (TracerLevel& level : tracers) {
    for (int tracer = 0; tracer < setup.tracers; ++tracer) {
      level.fields.push_back(add(tracer_name(tracer), {setup.method.halos()}));
    }
    if (setup.time_scheme == TimeScheme::rk3 || &level == &tracers.back()) {
      level.halos = storage.add_exchange({level.fields.begin(), level.fields.end()}, Reach::faces);
    }
  }

  velocity = add_vector("u", "v", deep);
  last_tendency = add_vector("u tendency", "v tendency", deep);
  predicted = transport = add_vector("x transport", "y transport", deep);
  w = add("z transport", deep);
  pressure = add("pressure", deep);
  stretched_area = add("stretched area", flat);
  stretched_area_change = add("stretched area's change", flat);
  momentum_halos = storage.add_exchange(
      with_halos_of(deep_halo, {velocity[0], velocity[1], w, pressure}), Reach::edges_and_corners);
  std::vector<AnyField> corrected = with_halos_of(deep_halo, {transport[0], transport[1]});
  // So that the state has one velocity for each face on the fold.
  if (setup.mesh.folds()) corrected.push_back(velocity[1].with_halo_of({}));
  transport_halos = storage.add_exchange(corrected, Reach::faces);
  if (setup.mixes) coupling = add("mixing", deep);
}

template <class Real>
std::vector<AnyField> Fields<Real>::state() const {
  std::vector<AnyField> fields{velocity[0], velocity[1], surface.height};
  fields.insert(fields.end(), tracers[0].fields.begin(), tracers[0].fields.end());
  return fields;
}

template struct Fields<double>;
template struct Fields<float>;

}  // namespace distbench::ocean
