// The hydrostatic Boussinesq equations on a sphere, with a free surface η:
//
//   ∂u/∂t + (f + ζ) k × u + w ∂u/∂z = -∇(g η + p + |u|²/2) + viscosity + wind + mixing,
//   ∂p/∂z = b(T, S),    ∇·u + ∂w/∂z = 0,    ∂η/∂t + ∇·∫u dz = 0,
//   ∂(σ c)/∂t + ∇·(u c) + ∂(w c)/∂z = mixing,    σ = 1 + η/H.
//
// They are solved on a C-grid in z* levels, each of which is σ times as thick as at rest. The
// surface and the tracers move by the same transports, so volume and content are conserved, and a
// uniform tracer stays uniform.

#include "cases/ocean/model.hpp"

#include <cmath>
#include <limits>

#include "cases/ocean/column_sum_kernels.hpp"
#include "cases/ocean/description.hpp"
#include "cases/ocean/mixing_kernels.hpp"
#include "cases/ocean/momentum_kernels.hpp"
#include "decomposition/field_checks.hpp"
#include "device/launch.hpp"
#include "timing/recorder.hpp"

namespace distbench::ocean {
namespace {

/// In m²/s, where the Richardson number is zero.
constexpr double max_mixing = 0.01;

}  // namespace

CaseNeeds model_needs(const Setup& setup) {
  const Index surface_halo = setup.surface_shape().halo[0];
  const Index widest = std::max(surface_halo, setup.method.halo());
  return {
      .halo = {widest, widest, 1},
      .halo_user = surface_halo > setup.method.halo()
                       ? "barotropic=wide with substeps=" + std::to_string(setup.substeps)
                       : setup.method.name(),
      .halo_fix = surface_halo > setup.method.halo() ? "fewer substeps, or barotropic=each" : "",
      .periodic = ocean_periodic,
      .splittable = {true, true, false},
      .declare = declared_by<Fields>(setup),
      .folds = setup.mesh.folds()};
}

template <class Real>
Model<Real>::Model(Domain& domain, Setup setup)
    : domain_(domain),
      setup_(std::move(setup)),
      compute_(domain.recorder().region(region_name::compute)),
      fields_(domain, setup_),
      basin_(domain, setup_, fields_),
      surface_(basin_, setup_, fields_),
      tracers_(basin_, setup_, fields_) {}

template <class Real>
void Model<Real>::start() {
  for (const Field<Real>& field : fields_.changing) {
    fill_with_zero(domain_.stream(), field, field.layout.with_halo());
  }
  // Tracers divide by it, in dry columns too, which the kernel that sets it may skip.
  basin_.fill(fields_.stretched_area, [](Index /*i*/, Index /*j*/, Index /*k*/) { return 1.0; });
  for (int axis = 0; axis < 2; ++axis) {
    basin_.fill_columns(
        fields_.velocity[axis], [&](Index i, Index j) { return basin_.face_levels(axis, i, j); },
        [&](Index i, Index j) { return basin_.starting_velocity(setup_, axis, i, j); });
  }
  surface_.start(setup_);
  tracers_.start(setup_);
  starting_contents_ = own_contents();
  steps_ = 0;
}

template <class Real>
Buoyancy<Real> Model<Real>::buoyancy() const {
  return {tracers_.fields()[0].read(), tracers_.fields()[1].read()};
}

template <class Real>
template <int Count>
void Model<Real>::mix(const device::Patches& columns, const View<const Real>& coupling,
                      const Field<Real>* fields, const View<const Real>* open_levels) {
  MixColumns<Real, Count> kernel{basin_.layers, basin_.wet_levels, coupling};
  for (int n = 0; n < Count; ++n) {
    kernel.open[n] = open_levels[n];
    kernel.q[n] = fields[n].write();
  }
  device::for_each_column(domain_.stream(), columns, kernel);
}

template <class Real>
template <bool VariesAlongRows>
void Model<Real>::step_momentum(const Box& box) {
  const double time_step = basin_.time_step;
  const double lead = ab2_lead(steps_ == 0);
  const View<const Real>& first = basin_.metrics[0];
  device::for_each_cell(
      domain_.stream(), basin_.wet_faces(box),
      device::SharingCorners<StepMomentum<Real, VariesAlongRows>>{
          {.layers = basin_.layers,
           .at = {first.origin, first.stride_y, first.stride_z},
           .wet_levels = basin_.wet_levels,
           .open = {basin_.open[0], basin_.open[1]},
           .u = fields_.velocity[0].read(),
           .v = fields_.velocity[1].read(),
           .w = fields_.w.read(),
           .pressure = fields_.pressure.read(),
           .last_tendency = {fields_.last_tendency[0].write(), fields_.last_tendency[1].write()},
           .next = {fields_.predicted[0].write(), fields_.predicted[1].write()},
           .time_step = Real(time_step),
           .weight_now = Real((1 + lead) * time_step),
           .weight_last = Real(-lead * time_step)}});
}

template <class Real>
void Model<Real>::mix_velocity() {
  device::for_each_column(
      domain_.stream(), basin_.wet(),
      MixingRates<Real>{basin_.layers, basin_.wet_levels, buoyancy(), fields_.velocity[0].read(),
                        fields_.velocity[1].read(), fields_.coupling.write(),
                        Real(max_mixing * basin_.time_step)});
  View<const Real> coupling = fields_.coupling.read();
  mix<2>(basin_.wet(), coupling, fields_.predicted.data(), basin_.open);
  // A face on the fold takes the coupling of the cell before it, since the next is another rank's.
  coupling.origin -= coupling.stride_y;
  mix<1>(basin_.wet(basin_.fold_row()), coupling, &fields_.predicted[1], &basin_.open[1]);
}

template <class Real>
void Model<Real>::predict_velocity() {
  const device::Stream& stream = domain_.stream();
  {
    const Recorder::Scope scope(domain_.recorder(), compute_);
    device::for_each_column(stream, basin_.wet(),
                            HydrostaticPressure<Real>{basin_.layers, basin_.wet_levels, buoyancy(),
                                                      fields_.pressure.write()});
  }
  fields_.momentum_halos->exchange_and_compute([&](const Box& box) {
    if (setup_.mesh.folds()) return step_momentum<true>(box);
    step_momentum<false>(box);
  });
  const Recorder::Scope scope(domain_.recorder(), compute_);
  if (setup_.mixes) mix_velocity();
  device::for_each_column(
      stream, basin_.wet_faces(),
      SumOverDepth<Real>{basin_.layers,
                         basin_.wet_levels,
                         {basin_.metrics[metric::width_x], basin_.metrics[metric::width_y]},
                         {fields_.predicted[0].read(), fields_.predicted[1].read()},
                         {fields_.surface.flow[0].read(), fields_.surface.flow[1].read()},
                         {fields_.force[0].write(), fields_.force[1].write()},
                         Real(1 / basin_.time_step)});
}

template <class Real>
void Model<Real>::correct_velocity() {
  {
    const Recorder::Scope scope(domain_.recorder(), compute_);
    device::for_each_cell(
        domain_.stream(), basin_.wet_faces(),
        CorrectVelocity<Real>{basin_.layers,
                              {basin_.open[0], basin_.open[1]},
                              {basin_.metrics[metric::width_x], basin_.metrics[metric::width_y]},
                              {fields_.final_shift[0].read(), fields_.final_shift[1].read()},
                              {fields_.mean_shift[0].read(), fields_.mean_shift[1].read()},
                              {fields_.velocity[0].write(), fields_.velocity[1].write()},
                              {fields_.transport[0].write(), fields_.transport[1].write()}});
  }
  fields_.transport_halos->run();
  const Recorder::Scope scope(domain_.recorder(), compute_);
  device::for_each_column(
      domain_.stream(), basin_.wet(),
      Continuity<Real>{.layers = basin_.layers,
                       .wet_levels = basin_.wet_levels,
                       .per_depth = basin_.per_depth,
                       .per_area = basin_.metrics[metric::per_area],
                       .transport = {fields_.transport[0].read(), fields_.transport[1].read()},
                       .w = fields_.w.write(),
                       .surface = fields_.surface.height.write(),
                       .stretched_area = fields_.stretched_area.write(),
                       .stretched_area_change = fields_.stretched_area_change.write(),
                       .time_step = Real(basin_.time_step)});
}

template <class Real>
void Model<Real>::carry_tracers() {
  tracers_.step(
      {.layers = basin_.layers,
       .open = {basin_.open[0], basin_.open[1], basin_.wet_levels},
       .clear = {basin_.clear_levels[0], basin_.clear_levels[1]},
       .transport = {fields_.transport[0].read(), fields_.transport[1].read(), fields_.w.read()},
       .stretched_area = fields_.stretched_area.read(),
       .stretched_area_change = fields_.stretched_area_change.read(),
       .time_step = Real(basin_.time_step)},
      steps_ == 0);
  if (!setup_.mixes) return;
  const Recorder::Scope scope(domain_.recorder(), compute_);
  const std::array wet{basin_.wet_levels, basin_.wet_levels};
  const Field<Real>* fields = tracers_.fields().data();
  const View<const Real> coupling = fields_.coupling.read();
  for (int tracer = 0; tracer + 1 < setup_.tracers; tracer += 2) {
    mix<2>(basin_.wet(), coupling, fields + tracer, wet.data());
  }
  if (setup_.tracers % 2 == 1) {
    mix<1>(basin_.wet(), coupling, fields + setup_.tracers - 1, wet.data());
  }
}

template <class Real>
void Model<Real>::step() {
  predict_velocity();
  surface_.step();
  correct_velocity();
  carry_tracers();
  ++steps_;
}

template <class Real>
std::vector<double> Model<Real>::own_contents() const {
  std::vector<double> contents;
  for (int tracer = -1; tracer < setup_.tracers; ++tracer) {
    const auto total = device::reduce_cells(
        domain_.stream(), domain_.cells(),
        SumContent<Real>{basin_.layers, basin_.metrics[metric::per_area], basin_.wet_levels,
                         basin_.per_depth, fields_.surface.height.read(),
                         tracer < 0 ? View<const Real>{} : tracers_.fields()[tracer].read()});
    contents.push_back(total.sum + total.lost);
  }
  return contents;
}

template <class Real>
Accuracy Model<Real>::accuracy() {
  const Communicator& ranks = domain_.ranks();
  const std::vector<double> contents = own_contents();
  double drift = 0;
  for (std::size_t place = 0; place < contents.size(); ++place) {
    const double change = ranks.rounded_sum(contents[place] - starting_contents_[place]);
    const double whole = ranks.rounded_sum(starting_contents_[place]);
    if (whole != 0) drift = std::max(drift, std::abs(change / whole));
  }
  // Each stage, the mixing and the stretch round a cell's content by up to half an epsilon. The two
  // totals take a few roundings in f64.
  const double roundings = steps_ * (stages_of(setup_.time_scheme) + 2) / 2;
  return {"the relative change in the volume or a tracer's content", ranks.max(drift),
          roundings * std::numeric_limits<Real>::epsilon() +
              8 * std::numeric_limits<double>::epsilon()};
}

template <class Real>
CaseOutput Model<Real>::output_description() const {
  return describe_output(basin_.geography, setup_.tracers);
}

template <class Real>
std::vector<AnyField> Model<Real>::output_fields() {
  std::vector<AnyField> fields = state();
  fields.insert(fields.end(), fields_.map.begin(), fields_.map.end());
  return fields;
}

template class Model<double>;
template class Model<float>;

}  // namespace distbench::ocean
