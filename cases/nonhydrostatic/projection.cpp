#include "cases/nonhydrostatic/projection.hpp"

#include <cmath>

#include "device/launch.hpp"

namespace distbench::nonhydrostatic {

template <class Real>
Projection<Real>::Projection(Domain& domain, const Setup& setup, Fields<Real>& fields)
    : domain_(domain),
      fields_(fields),
      solver_(fields.fft ? make_fft_solver(domain, fields.pressure, *fields.fft)
                         : make_cg_solver(domain, fields.pressure, *fields.cg, setup.iterations)) {}

template <class Real>
void Projection<Real>::project(const Level& level) {
  const device::Stream& stream = domain_.stream();
  const std::vector<Field<Real>>& fields = level.fields;
  fields_.face_halos[level.number]->exchange_and_compute([&](const Box& box) {
    device::for_each_cell(stream, box, Divergence<Real>{velocity_of(fields), solver_->source()});
  });
  solver_->solve();
  fields_.pressure_halos->exchange_and_compute([&](const Box& box) {
    device::for_each_cell(
        stream, box,
        SubtractGradient<Real>{fields_.pressure.read(), open_levels(domain_), fields[0].write(),
                               fields[1].write(), fields[2].write()});
  });
}

template <class Real>
FlowMeasures Projection<Real>::measure(const Level& level) {
  fields_.face_halos[level.number]->run();
  const FlowTotals own = device::reduce_cells(domain_.stream(), domain_.cells(),
                                              MeasureFlow<Real>{velocity_of(level.fields)});
  const Communicator& ranks = domain_.ranks();
  const auto cells = static_cast<double>(product(domain_.partition().global_size()));
  return {ranks.rounded_sum(own.squared_speed) / (2 * cells), ranks.max(own.largest_divergence),
          std::sqrt(ranks.rounded_sum(own.squared_divergence) / cells)};
}

template class Projection<double>;
template class Projection<float>;

}  // namespace distbench::nonhydrostatic
