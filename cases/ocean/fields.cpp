#include "cases/ocean/fields.hpp"

namespace distbench::ocean {

template <class Real>
Fields<Real>::Fields(const RankStorage& storage, const Setup& setup) {
  const FieldShape flat = setup.surface_shape();
  wet_levels = storage.add_field<Real>("wet levels", flat);
  per_depth = storage.add_field<Real>("inverse depth", flat);
  for (int axis = 0; axis < 2; ++axis) {
    open[axis] = storage.add_field<Real>("open levels", flat);
    clear_levels[axis] = storage.add_field<Real>("clear levels", flat);
    face_depth[axis] = storage.add_field<Real>("face depth", flat);
  }
  const auto add = [&](const std::string& name, const FieldShape& shape = {{1, 1, 1}}) {
    return changing.emplace_back(storage.add_field<Real>(name, shape));
  };

  for (Surface* one : {&surface, &turns[0], &turns[1]})
    *one = {add("eta", flat), {add("U", flat), add("V", flat)}};
  for (FieldPair<Real>* pair : {&force, &final_shift, &mean_shift})
    *pair = {add("along x", flat), add("along y", flat)};
  surface.halos =
      storage.add_exchange({surface.height, surface.flow[0], surface.flow[1], force[0], force[1]},
                           setup.wide_halo ? Reach::edges_and_corners : Reach::faces);
  if (!setup.wide_halo && (product(storage.partition.shape()) > 1 || storage.self_messages)) {
    for (auto& [height, flow, halos] : turns)
      halos = storage.add_exchange_without_wraps({height, flow[0], flow[1]});
  }

  for (TracerLevel& level : tracers) {
    for (int tracer = 0; tracer < setup.tracers; ++tracer) {
      const std::string name = tracer == 0 ? "T" : tracer == 1 ? "S" : "c" + std::to_string(tracer);
      level.fields.push_back(add(name, {setup.method.halos()}));
    }
    if (setup.time_scheme == TimeScheme::rk3 || &level == &tracers.back()) {
      level.halos = storage.add_exchange({level.fields.begin(), level.fields.end()}, Reach::faces);
    }
  }

  velocity = {add("u"), add("v")};
  predicted = {add("predicted u"), add("predicted v")};
  last_tendency = {add("u tendency"), add("v tendency")};
  transport = {add("x transport"), add("y transport")};
  w = add("z transport");
  pressure = add("pressure");
  stretch = add("stretch", flat);
  stretch_change = add("stretch change", flat);
  momentum_halos =
      storage.add_exchange({velocity[0], velocity[1], w, pressure}, Reach::edges_and_corners);
  transport_halos = storage.add_exchange({transport[0], transport[1]}, Reach::faces);
  if (!setup.mixes) return;
  mixing_rate = add("mixing");
  for (FieldPair<Real>* pair : {&coupling, &change}) *pair = {add("mixing"), add("mixing")};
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
