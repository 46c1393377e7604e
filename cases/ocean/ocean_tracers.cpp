#include "cases/ocean/ocean_tracers.hpp"

#include "device/launch.hpp"
#include "timing/recorder.hpp"

namespace distbench::ocean {
namespace {

/// The share of a step's change in stretch that each stage of RK3 starts with, and the last's end.
constexpr std::array rk3_stretch_shares{0.0, 1.0, 0.5, 1.0};

}  // namespace

template <class Real>
OceanTracers<Real>::OceanTracers(Basin<Real>& basin, const Setup& setup, Fields<Real>& fields)
    : basin_(basin),
      compute_(basin.domain.recorder().region(region_name::compute)),
      scheme_(setup.method.scheme),
      time_scheme_(setup.time_scheme),
      levels_(fields.tracers) {}

template <class Real>
void OceanTracers<Real>::start(const Setup& setup) {
  const Cell end = basin_.domain.cells().end;
  for (int tracer = 0; tracer < setup.tracers; ++tracer) {
    basin_.fill(fields()[tracer], [&](Index i, Index j, Index k) {
      const bool own = i >= 0 && i < end.x && j >= 0 && j < end.y && k >= 0;
      return own && k < basin_.levels(i, j) ? setup.tracer_at(tracer, basin_.place(i, j, k)) : 0;
    });
  }
}

template <class Real>
void OceanTracers<Real>::run_stage(TracerStage<Real> stage, const TimeLevel& from,
                                   const TimeLevel& to) {
  from.halos->exchange_and_compute([&](const Box& box) {
    for (std::size_t tracer = 0; tracer < from.fields.size(); ++tracer) {
      stage.q = from.fields[tracer].read();
      stage.base = fields()[tracer].write();
      stage.next = to.fields[tracer].write();
      with_scheme(scheme_, [&]<class Chosen>(Chosen /*scheme*/) {
        device::flux_divergence(basin_.domain.stream(), basin_.wet(box),
                                CarryTracer<Real, Chosen>{stage});
      });
    }
  });
}

template <class Real>
void OceanTracers<Real>::step(TracerStage<Real> flow, bool is_first) {
  if (time_scheme_ == TimeScheme::rk3) {
    flow.from_q = 1;
    // The last stage overwrites the start, of which each cell reads only its own value.
    for (std::size_t stage = 0; stage < rk3_weights.size(); ++stage) {
      flow.weight = Real(rk3_weights[stage]);
      flow.share_in = Real(rk3_stretch_shares[stage]);
      flow.share_out = Real(rk3_stretch_shares[stage + 1]);
      run_stage(flow, levels_[stage], levels_[(stage + 1) % 3]);
    }
    return;
  }
  {
    const Recorder::Scope scope(basin_.domain.recorder(), compute_);
    for (std::size_t tracer = 0; tracer < fields().size(); ++tracer) {
      device::for_each_cell(
          basin_.domain.stream(), basin_.wet(),
          Extrapolate<Real>{basin_.wet_levels, fields()[tracer].read(),
                            levels_[1].fields[tracer].read(), levels_[2].fields[tracer].write(),
                            Real(ab2_lead(is_first))});
    }
  }
  flow.from_q = flow.share_in = 0;
  flow.weight = flow.share_out = 1;
  run_stage(flow, levels_[2], levels_[1]);
  std::swap(levels_[0], levels_[1]);
}

template class OceanTracers<double>;
template class OceanTracers<float>;

}  // namespace distbench::ocean
