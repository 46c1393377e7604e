// Apart from the model, since its kernels are slow to compile.

#include "cases/nonhydrostatic/carry_flow.hpp"

#include "device/launch.hpp"

namespace distbench::nonhydrostatic {

template <class Real, class Update>
void carry_flow(const device::Stream& stream, const Box& box, Scheme scheme,
                const Carried<Real>& field, const Update& update) {
  with_scheme(scheme, [&]<class Chosen>(Chosen /*scheme*/) {
    device::flux_divergence(stream, box,
                            CarryFlow<Real, Chosen, Update>{{field.q, field.velocity, update},
                                                            field.back,
                                                            field.diffusivity,
                                                            field.lifter,
                                                            field.lift});
  });
}

template void carry_flow(const device::Stream&, const Box&, Scheme, const Carried<double>&,
                         const BlendedEuler<double>&);
template void carry_flow(const device::Stream&, const Box&, Scheme, const Carried<double>&,
                         const TwoLevelStep<double>&);
template void carry_flow(const device::Stream&, const Box&, Scheme, const Carried<float>&,
                         const BlendedEuler<float>&);
template void carry_flow(const device::Stream&, const Box&, Scheme, const Carried<float>&,
                         const TwoLevelStep<float>&);

}  // namespace distbench::nonhydrostatic
