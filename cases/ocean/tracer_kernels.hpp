#pragma once

#include "cases/numerics/weno_kernels.hpp"
#include "cases/ocean/grid_kernels.hpp"
#include "device/patterns/flux_kernels.hpp"

namespace distbench::ocean {

/// One stage for one tracer, in cells that stretch with the surface. With σ for a cell's area times
/// its stretch, and Δ for the change of that in a step, this is `weight` of the way from `base` to
/// an Euler step from q:
///
///   σ_out next = σ base + weight (σ_in q - σ base - Δt outflow / dz).
///
/// It is written as a change to `base`, which is zero for a uniform tracer.
template <class Real>
struct TracerStage {
  const Level<Real>* layers;
  /// The levels at which a lower face is open, by axis. Along z, those are the wet ones.
  View<const Real> open[3];
  /// The levels at which the whole stencil of an x or a y face is wet.
  View<const Real> clear[2];
  View<const Real> transport[3];
  View<const Real> stretched_area;
  View<const Real> stretched_area_change;
  View<const Real> q;
  /// It may be q, or `next`.
  View<Real> base;
  View<Real> next;
  Real time_step;
  Real weight;
  /// The shares of Δ in σ_in and σ_out.
  Real share_in;
  Real share_out;
  /// Zero if q only gives the fluxes, and the Euler step is from `base`.
  Real from_q;
};

template <class RealType, class Scheme>
struct CarryTracer : TracerStage<RealType> {
  using Real = RealType;
  static constexpr const char* label = "advect";
  static constexpr bool is_heavy = Scheme::halo >= 3;

  /// Whether the whole of a face's stencil is wet.
  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION bool is_clear(Index i, Index j, Index k) const {
    if constexpr (Axis == 2) {
      // Near the surface, it asks about a level that no column has. A branch would stop vectors.
      const Index too_shallow = smaller<Index>(k - Scheme::halo, 0);
      const Index deepest = k + Scheme::halo - 1 - too_shallow * (1 << 20);
      return Real(static_cast<int>(deepest)) < this->open[2](i, j, 0);
    } else {
      return Real(static_cast<int>(k)) < this->clear[Axis](i, j, 0);
    }
  }

  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index i, Index j, Index k) const {
    if (skips(k, this->open[Axis](i, j, 0))) return 0;
    Values<Real, 2 * Scheme::halo> cells;
    DISTBENCH_UNROLL
    for (int n = 0; n < 2 * Scheme::halo; ++n) {
      const int shift = n - Scheme::halo;
      cells.at[n] = this->q(i + (Axis == 0 ? shift : 0), j + (Axis == 1 ? shift : 0),
                            k + (Axis == 2 ? shift : 0));
    }
    // It is zero on a closed face.
    const Real volume = this->transport[Axis](i, j, k);
    const Real value = Scheme::template face_value<Form::tuned>(cells, volume);
    // Beside land, the floor or the surface, the upwind cell's value stands in.
    const Real behind = cells.at[Scheme::halo - 1];
    const Real ahead = cells.at[Scheme::halo];
    const Real upwind = volume > Real(0) ? behind : ahead;
    const Real clear_volume = is_clear<Axis>(i, j, k) ? volume : Real(0);
    return multiply_add(clear_volume, value, (volume - clear_volume) * upwind);
  }

  template <int Axis>
  DISTBENCH_FUNCTION void prefetch_for(Index i, Index j, Index k) const {
    this->transport[Axis].prefetch(i, j + (Axis == 1 ? 1 : 0), k + (Axis == 2 ? 1 : 0));
    if constexpr (Axis == 0) this->base.prefetch(i, j, k);
    if constexpr (Axis == 1) this->next.prefetch(i, j, k);
    // The rows beside a box are a large share of a thin one's, and are read at its own level alone.
    constexpr Index beside = Axis == 0 ? -Scheme::halo : Axis == 1 ? Scheme::halo : 0;
    this->q.prefetch(i, j + beside, k + (Axis == 2 ? Scheme::halo : 0));
  }

  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real outflow) const {
    const TracerStage<Real>& stage = *this;
    if (skips(k, stage.open[2](i, j, 0))) return;
    const Real start = stage.base(i, j, k);
    const Real sigma = stage.stretched_area(i, j, 0);
    const Real delta = stage.stretched_area_change(i, j, 0);
    const Real lost =
        multiply_add(stage.time_step * stage.layers[k].per_dz, outflow, start * delta);
    const Real gained = multiply_add(stage.from_q * multiply_add(stage.share_in, delta, sigma),
                                     stage.q(i, j, k) - start, -lost);
    const Real change =
        quick_quotient(stage.weight * gained, multiply_add(stage.share_out, delta, sigma));
    // A dry cell starts as zero, and nothing crosses its faces.
    stage.next(i, j, k) = start + change;
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {.bytes = (this->base.origin == this->q.origin ? 5.0 : 6.0) * sizeof(Real),
            .operations =
                3.0 * (Scheme::template operations<Real> + 1) + device::net_outflow_operations + 9};
  }
};

/// AB2 takes its fluxes from a tracer that is extrapolated in time. Extrapolating the fluxes
/// themselves would mix in the last step's transports, and a uniform tracer would not stay so.
template <class Real>
struct Extrapolate {
  static constexpr const char* label = "extrapolate";

  View<const Real> wet_levels;
  View<const Real> now;
  View<const Real> last;
  View<Real> ahead;
  Real lead;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    if (skips(k, wet_levels(i, j, 0))) return;
    ahead(i, j, k) = multiply_add(lead, now(i, j, k) - last(i, j, k), now(i, j, k));
  }

  DISTBENCH_FUNCTION void prefetch(Index i, Index j, Index k) const {
    now.prefetch(i, j, k);
    last.prefetch(i, j, k);
    ahead.prefetch(i, j, k);
  }

  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {3 * sizeof(Real), 3}; }
};

/// A tracer's content, or with no tracer the volume. What each sum rounds off is kept beside it,
/// since the total must be good to one rounding of a cell.
template <class Real>
struct SumContent {
  static constexpr const char* label = "sum_content";
  struct Value {
    double sum = 0;
    double lost = 0;
  };

  const Level<Real>* layers;
  View<const Real> per_area;
  View<const Real> wet_levels;
  View<const Real> per_depth;
  View<const Real> surface;
  View<const Real> tracer;

  static DISTBENCH_FUNCTION Value combine(Value left, Value right) {
    const double sum = left.sum + right.sum;
    const double of_right = sum - left.sum;
    return {sum, left.lost + right.lost + ((left.sum - (sum - of_right)) + (right.sum - of_right))};
  }

  DISTBENCH_FUNCTION Value operator()(Index i, Index j, Index k) const {
    if (within(k, wet_levels(i, j, 0)) == 0) return {};
    const double stretch = 1 + double{surface(i, j, 0)} * per_depth(i, j, 0);
    const double value = tracer.origin == nullptr ? 1 : tracer(i, j, k);
    return {value * stretch / per_area(i, j, 0) / layers[k].per_dz, 0};
  }
};

}  // namespace distbench::ocean
