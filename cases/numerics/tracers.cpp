#include "cases/numerics/tracers.hpp"

namespace distbench {
namespace {

std::vector<std::string> tracer_names(int count) {
  std::vector<std::string> names;
  names.reserve(count);
  for (int tracer = 0; tracer < count; ++tracer) names.push_back("c" + std::to_string(tracer));
  return names;
}

}  // namespace

template <class Real>
Tracers<Real>::Tracers(const RankStorage& storage, int count, const AdvectionMethod& method,
                       TimeScheme scheme)
    : method_(method),
      levels_(storage, tracer_names(count), method.halos(), scheme, Reach::faces) {}

template <class Real>
void Tracers<Real>::step(const device::Stream& stream, const Velocity<Real>& velocity,
                         double time_step) {
  levels_.step(time_step, [&](const auto& from, const auto& /*to*/, auto update_for) {
    from.halos->exchange_and_compute([&](const Box& box) {
      for (std::size_t tracer = 0; tracer < from.fields.size(); ++tracer) {
        advect(stream, box, method_, from.fields[tracer].read(), velocity, update_for(tracer));
      }
    });
  });
}

template class Tracers<double>;
template class Tracers<float>;

}  // namespace distbench
