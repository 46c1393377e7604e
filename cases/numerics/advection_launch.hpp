#pragma once

// The definition of advect(). Its many kernels are slow to compile, so a source for each precision
// instantiates them, once for all cases.

#include "cases/numerics/advection_stage.hpp"
#include "device/launch.hpp"

namespace distbench {

template <class ChosenScheme, class Real, class Update>
void advect_by(const device::Stream& stream, const Box& box, Form form, const View<const Real>& q,
               const Velocity<Real>& velocity, const Update& update) {
  if (form == Form::tuned) {
    using Kernel = Advect<Real, ChosenScheme, Form::tuned, Update>;
    device::flux_divergence(stream, box, Kernel{q, velocity, update});
  } else {
    using Kernel = Advect<Real, ChosenScheme, Form::plain, Update>;
    device::for_each_cell(stream, box, device::SixFaces<Kernel>{{q, velocity, update}});
  }
}

template <class Real, class Update>
void advect(const device::Stream& stream, const Box& box, const AdvectionMethod& method,
            const View<const Real>& q, const Velocity<Real>& velocity, const Update& update) {
  with_scheme(method.scheme, [&]<class Chosen>(Chosen /*scheme*/) {
    advect_by<Chosen>(stream, box, method.form, q, velocity, update);
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define DISTBENCH_INSTANTIATE_ADVECT(Real, Update)                                \
  template void advect(const device::Stream&, const Box&, const AdvectionMethod&, \
                       const View<const Real>&, const Velocity<Real>&, const Update<Real>&)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace distbench
