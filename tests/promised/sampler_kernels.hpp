#pragma once

#include <distbench/kernel.hpp>
#include <distbench/math.hpp>
#include <distbench/schemes.hpp>

namespace sampler {

using namespace distbench;

static_assert(Centered2::halo + Upwind3::halo + Weno5::halo + Weno<4>::halo + Weno<5>::halo == 15);
static_assert(Weno5::operations<double> > 0 && smagorinsky_constant > 0);
static_assert(BlendedEuler<float>::operations > 0 && TwoLevelStep<float>::operations > 0);
static_assert(math::exp_operations<float> > 0 && math::log_operations<double> > 0);

/// The flux is the face's number in x times q, so the outflow is q.
template <class RealType>
struct SpreadInTwoPasses {
  using Real = RealType;
  static constexpr const char* label = "spread_in_two_passes";
  static constexpr int carried = carried_by<Weno5>;

  View<const Real> q;
  View<Real> result;

  template <int Axis, class Pass = device::OnlyPass>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index i, Index /*j*/, Index /*k*/,
                                             Pass pass = {}) const {
    const Real own = q(0, 0, 0);
    const Values<Real, 6> cells{{own, own, own, own, own, own}};
    return Real(Axis == 0 ? i : 0) * face_value_in<Weno5>(pass, cells, Real(1));
  }
  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real outflow) const {
    result(i, j, k) = outflow;
  }
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {sizeof(Real), 1}; }
};

/// The flux is the face's number times q, so the outflow is q for each axis.
template <class RealType, int Dimensions>
struct Spread {
  using Real = RealType;
  static constexpr const char* label = "spread";
  static constexpr int dimensions = Dimensions;

  View<const Real> q;
  BlendedEuler<Real> update;

  template <int Axis>
  [[nodiscard]] DISTBENCH_FUNCTION Real flux(Index i, Index j, Index k) const {
    const Values<Real, 2> cells = across_face<Centered2, Axis>(q, i, j, k);
    const Real one = Centered2::face_value<Form::tuned>(cells, Real(1)) / cells.at[0];
    return Real(Cell{i, j, k}[Axis]) * one * face_value<Centered2, Axis>(q, i, j, k, Real(1));
  }
  template <int Axis>
  requires(Dimensions == 3) DISTBENCH_FUNCTION void prefetch_for(Index i, Index j, Index k) const {
    q.prefetch(i, j, k);
  }
  DISTBENCH_FUNCTION void apply(Index i, Index j, Index k, Real outflow) const {
    update(i, j, k, q(i, j, k), outflow);
    update.add(i, j, k, 0);
  }
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {(1.0 + update.values_moved(q.origin)) * sizeof(Real), 20};
  }
};

/// Leaves twice a column's total in each of its cells.
template <class RealType>
struct TotalOfColumn {
  using Real = RealType;
  static constexpr const char* label = "total_of_column";
  static constexpr int carried = 1;

  View<const Real> q;
  View<Real> total;
  Index depth;

  [[nodiscard]] DISTBENCH_FUNCTION Index levels(Index /*i*/, Index /*j*/) const { return depth; }
  DISTBENCH_FUNCTION void down(Index i, Index j, Index k, device::Carry<Real> carry) const {
    carry[0] += q(i, j, k);
  }
  DISTBENCH_FUNCTION void turn(Index /*i*/, Index /*j*/, device::Carry<Real> carry) const {
    carry[0] *= 2;
  }
  DISTBENCH_FUNCTION void up(Index i, Index j, Index k, device::Carry<Real> carry) const {
    total(i, j, k) = carry[0];
  }
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {2 * sizeof(Real), 1}; }
};

/// Doubles 3 q until it passes 20.
template <class RealType>
struct Doubling {
  using Real = RealType;
  static constexpr const char* label = "doubling";
  static constexpr int carried = 1;
  static constexpr int max_repeats = 10;

  View<const Real> q;
  View<Real> result;

  [[nodiscard]] DISTBENCH_FUNCTION bool begin(Index i, Index j, Index k,
                                              device::Carry<Real> carry) const {
    carry[0] = math::exp(math::log(math::sqrt(math::pow(3 * q(i, j, k), Real(2)))));
    return true;
  }
  [[nodiscard]] DISTBENCH_FUNCTION bool repeat(Index /*i*/, Index /*j*/, Index /*k*/,
                                               device::Carry<Real> carry) const {
    carry[0] *= 2;
    return carry[0] < 20;
  }
  DISTBENCH_FUNCTION void end(Index i, Index j, Index k, device::Carry<Real> carry) const {
    result(i, j, k) = carry[0];
  }
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const { return {2 * sizeof(Real), 100}; }
};

/// Reads the level above, or the last one again, and adds the flow's strain.
template <class RealType>
struct Term {
  using Real = RealType;
  using Value = double;
  static constexpr const char* label = "term";

  View<const Real> q;
  OpenLevels levels;
  StrainRate<Real> strain;

  static DISTBENCH_FUNCTION Value combine(Value left, Value right) { return left + right; }
  DISTBENCH_FUNCTION Real operator()(Index i, Index j, Index k) const {
    return q(i, j, levels.above(levels.below(k))) + strain(i, j, k);
  }
  [[nodiscard]] DISTBENCH_FUNCTION CellCost cost() const {
    return {sizeof(Real), StrainRate<Real>::operations};
  }
};

/// A wave in x, of four cells.
template <class Real>
struct Ripple {
  static constexpr const char* label = "ripple";

  View<Real> source;
  Index first;

  DISTBENCH_FUNCTION void operator()(Index i, Index j, Index k) const {
    source(i, j, k) = (first + i) % 4 < 2 ? Real(1) : Real(-1);
  }
};

}  // namespace sampler
