#include "cases/ocean/free_surface.hpp"

#include <cmath>
#include <numbers>

#include "cases/ocean/surface_kernels.hpp"
#include "device/launch.hpp"
#include "timing/recorder.hpp"

namespace distbench::ocean {
namespace {

/// A lone substep has no filter, and AB2's Coriolis force then makes fast gravity waves grow, by up
/// to 7% a step. By linear analysis, 0.1 stops that within the limits on the time step.
constexpr double lone_substep_lead = 0.15;

}  // namespace

template <class Real>
FreeSurface<Real>::FreeSurface(Basin<Real>& basin, const Setup& setup, const Fields<Real>& fields)
    : basin_(basin),
      fields_(fields),
      compute_(basin.domain.recorder().region(region_name::compute)),
      wide_halo_(setup.wide_halo) {
  // A bell around the step's end filters out the waves that the step cannot follow. The mean flow
  // is the one that takes the surface to its height under that same filter.
  const int substeps = setup.substeps;
  const double share = substep_share(substeps);
  final_weights_.resize(substeps);
  mean_weights_.resize(substeps);
  double later = 0;
  for (int number = substeps - 1; number >= 0; --number) {
    final_weights_[number] =
        share * std::pow(std::sin(std::numbers::pi * (number + 1) / (substeps + 1)), 2);
    later += final_weights_[number];
    mean_weights_[number] = share * later;
  }
}

template <class Real>
void FreeSurface<Real>::start(const Setup& setup) {
  basin_.fill(fields_.surface.height, [&](Index i, Index j, Index /*k*/) {
    return basin_.levels(i, j) == 0 ? 0 : setup.surface_at(basin_.place(i, j, 0));
  });
  for (int axis = 0; axis < 2; ++axis) {
    basin_.fill(fields_.surface.flow[axis], [&](Index i, Index j, Index /*k*/) {
      return basin_.face_area(axis, i, j) * basin_.starting_velocity(setup, axis, i, j);
    });
  }
}

template <class Real>
void FreeSurface<Real>::substep(int number) const {
  const auto& from = number == 0 ? fields_.surface : fields_.turns[(number - 1) % 2];
  const auto& to = fields_.turns[number % 2];
  const auto substeps = static_cast<int>(final_weights_.size());
  device::for_each_cell(
      basin_.domain.stream(), box_of(number),
      device::Periodic<Substep<Real>>{
          {.per_area = basin_.metrics[metric::per_area],
           .conductance = {basin_.conductance[0], basin_.conductance[1]},
           .force = {fields_.force[0].read(), fields_.force[1].read()},
           .surface = from.height.read(),
           .flow = {from.flow[0].read(), from.flow[1].read()},
           .next_surface = to.height.write(),
           .next_flow = {to.flow[0].write(), to.flow[1].write()},
           .final_flow = {fields_.final_shift[0].write(), fields_.final_shift[1].write()},
           .mean_flow = {fields_.mean_shift[0].write(), fields_.mean_shift[1].write()},
           .substep = Real(basin_.time_step * substep_share(substeps)),
           .final_weight = Real(final_weights_[number]),
           .mean_weight = Real(mean_weights_[number]),
           .keep = Real(number == 0 ? 0 : 1)},
          wide_halo_ ? Cell{} : basin_.domain.period()});
}

template <class Real>
Box FreeSurface<Real>::box_of(int number) const {
  const Cell end = fields_.surface.height.layout.owned().end;
  // In a wide halo, it repeats its neighbours' work, over one cell less each time.
  const Index spare = wide_halo_ ? std::ssize(final_weights_) - 1 - number : 0;
  const Index south_wall = -basin_.domain.origin()[1];
  Index north = larger(end.y + spare, basin_.fold_row().end.y);
  if (!basin_.geography.mesh().shape().folds()) {
    north = smaller(north, south_wall + basin_.geography.size()[1]);
  }
  return {{-spare, larger(-spare, south_wall), 0}, {end.x + spare, north, 1}};
}

template <class Real>
void FreeSurface<Real>::take_substeps() {
  Domain& domain = basin_.domain;
  if (fields_.turns[0].halos == nullptr) {
    const Recorder::Scope scope(domain.recorder(), compute_);
    replay_.run(domain.stream(), [this] {
      for (int number = 0; number < std::ssize(final_weights_); ++number) substep(number);
    });
    return;
  }
  for (int number = 0; number < std::ssize(final_weights_); ++number) {
    // A substep is too brief to hide a message behind.
    if (number > 0) fields_.turns[(number - 1) % 2].halos->run();
    const Recorder::Scope scope(domain.recorder(), compute_);
    substep(number);
  }
}

template <class Real>
void FreeSurface<Real>::step() {
  fields_.surface.halos->run();
  take_substeps();
  Domain& domain = basin_.domain;
  const Recorder::Scope scope(domain.recorder(), compute_);
  device::for_each_cell(
      domain.stream(), fields_.surface.flow[1].layout.owned(),
      EndSubsteps<Real>{{basin_.per_face_area[0], basin_.per_face_area[1]},
                        {fields_.force[0].read(), fields_.force[1].read()},
                        {fields_.surface.flow[0].write(), fields_.surface.flow[1].write()},
                        {fields_.final_shift[0].write(), fields_.final_shift[1].write()},
                        {fields_.mean_shift[0].write(), fields_.mean_shift[1].write()},
                        Real(basin_.time_step),
                        Real(final_weights_.size() == 1 ? lone_substep_lead : 0)});
}

template class FreeSurface<double>;
template class FreeSurface<float>;

}  // namespace distbench::ocean
