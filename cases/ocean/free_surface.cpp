#include "distbench/cases/ocean/free_surface.hpp"

#include <cmath>
#include <numbers>

#include "distbench/cases/ocean/surface_kernels.hpp"
#include "distbench/device/launch.hpp"

namespace distbench::ocean {

template <class Real>
void FreeSurface<Real>::add_needs(CaseNeeds& needs, const Setup& setup) {
  const FieldShape shape = setup.surface_shape();
  needs.other_fields.push_back({15, shape});
  needs.exchanges.push_back({5, setup.wide_halo ? Reach::edges_and_corners : Reach::faces, shape});
  if (!setup.wide_halo) needs.exchanges.insert(needs.exchanges.end(), 2, {3, Reach::faces, shape});
}

template <class Real>
FreeSurface<Real>::FreeSurface(Basin<Real>& basin, const Setup& setup)
    : basin_(basin),
      compute_(basin.domain.recorder().region(region_name::compute)),
      wide_halo_(setup.wide_halo),
      sends_(!wide_halo_ &&
             (basin.domain.ranks().size() > 1 || basin.domain.options().self_messages)) {
  Domain& domain = basin.domain;
  const auto add = [&](const char* name) {
    return fields_.emplace_back(domain.add_field<Real>(name, setup.surface_shape()));
  };
  for (State* state : {&now, &turns_[0], &turns_[1]}) *state = {add("eta"), {add("U"), add("V")}};
  for (FieldPair<Real>* pair : {&force, &final_shift, &mean_shift})
    *pair = {add("along x"), add("along y")};
  now.halos = &domain.add_exchange({now.height, now.flow[0], now.flow[1], force[0], force[1]},
                                   wide_halo_ ? Reach::edges_and_corners : Reach::faces);
  for (State& turn : turns_) {
    if (!sends_) break;
    turn.halos =
        &domain.add_exchange({domain.without_wraps(turn.height), domain.without_wraps(turn.flow[0]),
                              domain.without_wraps(turn.flow[1])},
                             Reach::faces);
  }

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
  for (const Field<Real>& field : fields_) basin_.clear(field);
  basin_.fill(now.height, [&](Index i, Index j, Index /*k*/) {
    return basin_.levels(i, j) == 0 ? 0 : setup.surface_at(basin_.place(i, j, 0));
  });
  basin_.fill(now.flow[0], [&](Index i, Index j, Index /*k*/) {
    const Index levels = basin_.face_levels(0, i, j);
    return levels == 0
               ? 0
               : basin_.geography.depth_above(levels) * setup.eastward_at(basin_.place(i, j, 0, 0));
  });
}

template <class Real>
void FreeSurface<Real>::substep(int number) const {
  const State& from = number == 0 ? now : turns_[(number - 1) % 2];
  const State& to = turns_[number % 2];
  const auto substeps = static_cast<int>(final_weights_.size());
  device::for_each_cell(basin_.domain.stream(), box_of(number),
                        device::Periodic<Substep<Real>>{
                            {.grid = basin_.grid,
                             .face_depth = {basin_.face_depth[0], basin_.face_depth[1]},
                             .force = {force[0].read(), force[1].read()},
                             .surface = from.height.read(),
                             .flow = {from.flow[0].read(), from.flow[1].read()},
                             .next_surface = to.height.write(),
                             .next_flow = {to.flow[0].write(), to.flow[1].write()},
                             .final_flow = {final_shift[0].write(), final_shift[1].write()},
                             .mean_flow = {mean_shift[0].write(), mean_shift[1].write()},
                             .substep = Real(basin_.time_step * substep_share(substeps)),
                             .gravity = Real(gravity),
                             .final_weight = Real(final_weights_[number]),
                             .mean_weight = Real(mean_weights_[number]),
                             .keep = Real(number == 0 ? 0 : 1)},
                            wide_halo_ ? Cell{} : basin_.domain.period()});
}

template <class Real>
Box FreeSurface<Real>::box_of(int number) const {
  const Cell end = now.height.layout.owned().end;
  // In a wide halo, it repeats its neighbours' work, over one cell less each time.
  const Index spare = wide_halo_ ? std::ssize(final_weights_) - 1 - number : 0;
  const Index south_wall = -basin_.domain.origin()[1];
  const Index north_wall = south_wall + basin_.geography.size()[1];
  return {{-spare, larger(-spare, south_wall), 0},
          {end.x + spare, smaller(end.y + spare, north_wall), 1}};
}

template <class Real>
void FreeSurface<Real>::take_substeps() {
  Domain& domain = basin_.domain;
  if (!sends_) {
    const Recorder::Scope scope(domain.recorder(), compute_);
    replay_.run(domain.stream(), [this] {
      for (int number = 0; number < std::ssize(final_weights_); ++number) substep(number);
    });
    return;
  }
  for (int number = 0; number < std::ssize(final_weights_); ++number) {
    // A substep is too brief to hide a message behind.
    if (number > 0) turns_[(number - 1) % 2].halos->run();
    const Recorder::Scope scope(domain.recorder(), compute_);
    substep(number);
  }
}

template <class Real>
void FreeSurface<Real>::step() {
  now.halos->run();
  take_substeps();
  Domain& domain = basin_.domain;
  const Recorder::Scope scope(domain.recorder(), compute_);
  device::for_each_cell(domain.stream(), now.height.layout.owned(),
                        EndSubsteps<Real>{{basin_.face_depth[0], basin_.face_depth[1]},
                                          {force[0].read(), force[1].read()},
                                          {now.flow[0].write(), now.flow[1].write()},
                                          {final_shift[0].write(), final_shift[1].write()},
                                          {mean_shift[0].write(), mean_shift[1].write()},
                                          Real(basin_.time_step)});
}

template class FreeSurface<double>;
template class FreeSurface<float>;

}  // namespace distbench::ocean
