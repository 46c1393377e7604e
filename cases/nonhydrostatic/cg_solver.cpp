// Conjugate gradients from a guess of zero. Each iteration has two halo exchanges and two global
// sums. The preconditioner is the first two terms of A's inverse as a series, which halves the
// iterations, and is the same under any partition.

#include <cmath>
#include <limits>

#include "distbench/cases/nonhydrostatic/cg_kernels.hpp"
#include "distbench/cases/nonhydrostatic/pressure_solver.hpp"
#include "distbench/device/cell_sum.hpp"

namespace distbench::nonhydrostatic {
namespace {

/// The preconditioner is (2 + this) - A/6. A's eigenvalues are under 12, so its own exceed this.
constexpr double least_gain = 1.0 / 12;

template <class Real>
class CgSolver final : public PressureSolver<Real> {
 public:
  CgSolver(Domain& domain, const Field<Real>& pressure, int fixed_iterations)
      : domain_(domain),
        compute_(domain.recorder().region(region_name::compute)),
        reduce_(domain.recorder().region(region_name::reduce)),
        pressure_(pressure),
        residual_(domain.add_field<Real>("residual", pressure_shape)),
        direction_(domain.add_field<Real>("direction", pressure_shape)),
        applied_(domain.add_field<Real>("stencil's result", pressure_shape)),
        residual_halos_(domain.add_exchange({residual_}, Reach::faces)),
        direction_halos_(domain.add_exchange({direction_}, Reach::faces)),
        sum_(domain.stream()),
        fixed_iterations_(fixed_iterations) {}

  [[nodiscard]] View<Real> source() const override { return residual_.write(); }

  void solve() override {
    const Triple size = domain_.partition().global_size();
    const Index most = fixed_ ? fixed_iterations_ : 100 + 10 * (size[0] + size[1] + size[2]);
    const double enough =
        least_gain * std::pow(tolerance(), 2) * static_cast<double>(product(size));
    double last_norm = 0;
    for (Index iteration = 0; iteration < most; ++iteration) {
      const double norm = apply<Precondition>(residual_halos_, residual_, 2 + least_gain, -1.0 / 6);
      // Past convergence, steps would only amplify round-off, so they have no length. A NaN ends
      // up here too, and stays in the velocity.
      const bool goes_on = norm > enough;
      if (iteration == 0) {
        descend<true>(0, goes_on ? norm : 0);
      } else if (goes_on || fixed_) {
        descend<false>(goes_on ? norm / last_norm : 0, goes_on ? norm : 0);
      } else {
        return;
      }
      last_norm = norm;
    }
  }

  void fix_work(bool fixed) override { fixed_ = fixed; }

  [[nodiscard]] double tolerance() const override {
    return sizeof(Real) == 8 ? 1e-9 : 16 * std::numeric_limits<Real>::epsilon();
  }

  [[nodiscard]] double bytes() const override {
    return static_cast<double>((13 * fixed_iterations_ - 2) * domain_.cells().cells()) *
           sizeof(Real);
  }

 private:
  /// Leaves the stencil's result in `applied_`, and returns its product with the field.
  template <template <class> class Stencil>
  double apply(HaloExchange& halos, const Field<Real>& field, double shift, double weight) {
    const Stencil<Real> kernel{
        {field.read(), applied_.write(), open_levels(domain_), Real(shift), Real(weight)}};
    halos.exchange_and_compute([&](const Box& box) { sum_.add(box, kernel); });
    const Recorder::Scope scope(domain_.recorder(), reduce_);
    return domain_.ranks().rounded_sum(sum_.take());
  }

  template <bool First>
  void descend(double keep, double norm) {
    {
      const Recorder::Scope scope(domain_.recorder(), compute_);
      device::for_each_cell(
          domain_.stream(), domain_.cells(),
          TurnDirection<Real, First>{applied_.read(), direction_.write(), Real(keep)});
    }
    const double curvature = apply<ApplyLaplacian>(direction_halos_, direction_, 0, 1);
    const Recorder::Scope scope(domain_.recorder(), compute_);
    device::for_each_cell(
        domain_.stream(), domain_.cells(),
        Descend<Real, First>{direction_.read(), applied_.read(), pressure_.write(),
                             residual_.write(), Real(curvature > 0 ? norm / curvature : 0)});
  }

  Domain& domain_;
  const Recorder::Region& compute_;
  const Recorder::Region& reduce_;
  Field<Real> pressure_;
  Field<Real> residual_;
  Field<Real> direction_;
  Field<Real> applied_;
  HaloExchange& residual_halos_;
  HaloExchange& direction_halos_;
  device::CellSum sum_;
  Index fixed_iterations_;
  bool fixed_ = false;
};

}  // namespace

void add_cg_needs(CaseNeeds& needs) {
  needs.other_fields.push_back({3, pressure_shape});
  needs.exchanges.insert(needs.exchanges.end(), 2, {1, Reach::faces, pressure_shape});
  needs.other_memory = [](const Partition& /*partition*/, int /*rank*/, int /*value_bytes*/,
                          bool /*self_messages*/) { return OtherMemory{device::CellSum::bytes()}; };
}

template <class Real>
std::unique_ptr<PressureSolver<Real>> make_cg_solver(Domain& domain, const Field<Real>& pressure,
                                                     int fixed_iterations) {
  return std::make_unique<CgSolver<Real>>(domain, pressure, fixed_iterations);
}

template std::unique_ptr<PressureSolver<double>> make_cg_solver(Domain&, const Field<double>&, int);
template std::unique_ptr<PressureSolver<float>> make_cg_solver(Domain&, const Field<float>&, int);

}  // namespace distbench::nonhydrostatic
