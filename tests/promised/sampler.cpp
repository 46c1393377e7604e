// A case that uses every promised name of the launch patterns and the numerics. A field of ones
// stays so, and each pattern's answer for it is checked. Names are only ever added here.

#include <distbench/case.hpp>
#include <distbench/numerics.hpp>

#include <cmath>
#include <stdexcept>

#include "sampler_kernels.hpp"

namespace sampler {

Formula constant(double value) {
  return [value](Index /*x*/, Index /*y*/, Index /*z*/) { return value; };
}

template <class Real>
struct Fields {
  Fields(const RankStorage& storage, const AdvectionMethod& method, TimeScheme scheme)
      : levels(storage, {"q"}, method.halos(), scheme, Reach::edges_and_corners),
        calm(storage.add_field<Real>("calm", {{1, 1, 1}})),
        result(storage.add_field<Real>("result", {.is_vector = false})),
        pressure(storage.add_field<Real>("pressure", pressure_shape)),
        calm_halos(storage.add_exchange({calm}, Reach::edges_and_corners)),
        cg(storage) {
    if (has_fft_solver()) fft.emplace(storage, static_cast<int>(sizeof(Real)));
  }

  [[nodiscard]] std::vector<AnyField> state() const { return levels.state(); }

  TimeLevels<Real> levels;
  Field<Real> calm;
  Field<Real> result;
  Field<Real> pressure;
  HaloExchange* calm_halos;
  CgFields<Real> cg;
  std::optional<FftBuffers> fft;
};

template <class Real>
class Sampler final : public Simulation {
 public:
  Sampler(Domain& domain, const Settings& options)
      : domain_(domain),
        method_(AdvectionMethod::from(options)),
        time_step_(options.real("share") * courant_limit(time_scheme_from(options))),
        fields_(domain, method_, time_scheme_from(options)),
        sum_(domain.stream()),
        maximum_(domain.stream()) {
    const auto iterations = static_cast<int>(options.integer("iterations"));
    solvers_.push_back(make_cg_solver(domain, fields_.pressure, fields_.cg, iterations));
    const PressureGrid grid{.spacing = {1, 1, 1}, .density = {}, .face_density = {}};
    if (fields_.fft)
      solvers_.push_back(make_fft_solver(domain, fields_.pressure, *fields_.fft, grid));
  }

  void start() override {
    steps_ = 0;
    set_field(domain_, fields_.levels.present()[0], constant(1));
    const AnyField narrow = fields_.calm.with_halo_of({1, 0, 0});
    fill_with_zero(domain_.stream(), narrow, narrow.layout.with_halo());
    const device::Buffer table =
        device::upload(domain_.stream(), narrow.name, std::vector<Real>(4));
    const View<const Real> rows{table.data<Real>(), 2};
    if (stride_along(rows, 1) != rows.stride_y || fields_.levels.levels()[0].number > 2) {
      throw std::logic_error("a view or a level is not as it was promised");
    }
    domain_.stream().synchronize();
    fields_.levels.restart(domain_);
  }

  [[nodiscard]] bool work_follows_the_flow() const override { return true; }

  void step() override {
    fields_.calm_halos->run();
    domain_.compute("advection", [&] {
      mirror_at_walls(domain_, fields_.calm, domain_.cells(), 2, 1, Reflection::odd);
      fields_.levels.step(time_step_, [&](const auto& from, const auto& /*to*/, auto update_for) {
        from.halos->exchange_and_compute([&](const Box& box) {
          mirror_at_walls(domain_, from.fields[0], box, 2, method_.halo(), Reflection::even);
          advect(domain_.stream(), box, method_, from.fields[0].read(), velocity(), update_for(0));
        });
      });
    });
    ++steps_;
  }

  Accuracy accuracy() override {
    check_patterns();
    check_reductions();
    for (const auto& solver : solvers_) check_solver(*solver);
    with_scheme(method_.scheme, [&](auto scheme) { expect(scheme.halo, method_.halo()); });
    expect(has_lower_wall(domain_, 2) && has_upper_wall(domain_, 2) ? 1 : 0, 1);
    expect(off_walls(domain_, domain_.cells(), 2).begin.z, 1);
    return {"the largest error", domain_.global_max(error_), 1e-4};
  }

  [[nodiscard]] std::vector<AnyField> state() const override { return fields_.state(); }
  [[nodiscard]] double time() const override { return steps_ * time_step_; }
  std::vector<AnyField> output_fields() override { return {state()[0], fields_.calm}; }
  std::vector<CaseDiagnostic> case_diagnostics() override {
    return {{.name = "ranks", .value = domain_.global_sum(1), .units = "1"}};
  }
  [[nodiscard]] CaseOutput output_description() const override {
    CaseOutput output{.time_units = "s"};
    output.axes[0] = {
        .name = "x", .units = "m", .start = 0, .spacing = 2, .faces = {}, .is_downward = false};
    output.variables["q"] = {
        .units = "1", .long_name = "ones", .on_faces = {}, .is_coordinate = false};
    return output;
  }

 private:
  [[nodiscard]] Velocity<Real> velocity() const {
    return {.along = {fields_.calm.read(), fields_.calm.read(), fields_.calm.read()}};
  }
  [[nodiscard]] StrainRate<Real> strain() const {
    return {.velocity = velocity(), .per_width = {1, 1, 1}};
  }

  void expect(double value, double expected) {
    error_ = std::isnan(value) ? 1 : std::max(error_, std::abs(value - expected));
  }
  void expect_result(double expected) {
    expect(largest_error(domain_, fields_.result, constant(expected)), 0);
  }

  void check_patterns() {
    const device::Stream& stream = domain_.stream();
    const Box cells = domain_.cells();
    const Field<Real>& q = fields_.levels.present()[0];
    fields_.levels.levels()[0].halos->run();
    mirror_at_walls(domain_, q, cells, 2, 1, Reflection::even);
    const BlendedEuler<Real> euler{
        .base = q.write(), .next = fields_.result.write(), .weight = 1, .time_step = 1};
    device::flux_divergence(stream, cells, Spread<Real, 2>{q.read(), euler});
    expect_result(1 - 2);
    device::flux_divergence(stream, cells, Spread<Real, 3>{q.read(), euler});
    device::flux_divergence(stream, cells, eddy_stress(q.read(), 3, strain(), q.read(), euler));
    expect_result(1 - 3);
    device::flux_divergence(stream, cells,
                            SpreadInTwoPasses<Real>{q.read(), fields_.result.write()});
    expect_result(1);
    device::for_each_column(stream, cells,
                            TotalOfColumn<Real>{q.read(), fields_.result.write(), cells.end.z});
    expect_result(2 * cells.end.z);
    device::iterate_cells(stream, cells, Doubling<Real>{q.read(), fields_.result.write()});
    expect_result(24);
  }

  void check_reductions() {
    const Box cells = domain_.cells();
    const Term<Real> term{fields_.levels.present()[0].read(), open_levels(domain_), strain()};
    expect(device::reduce_cells(domain_.stream(), cells, term), cells.cells());
    sum_.add(cells, term);
    expect(sum_.take(), cells.cells());
    sum_.add(cells, term);
    expect(domain_.global_sum(sum_), domain_.global_sum(cells.cells()));
    maximum_.add(cells, term);
    expect(domain_.global_max(maximum_), 1);
  }

  /// The Laplacian multiplies the ripple by -2.
  void check_solver(PressureSolver<Real>& solver) {
    solver.fix_work(false);
    device::for_each_cell(domain_.stream(), domain_.cells(),
                          Ripple<Real>{solver.source(), domain_.origin()[0]});
    solver.solve();
    const Formula exact = [](Index x, Index /*y*/, Index /*z*/) { return x % 4 < 2 ? -0.5 : 0.5; };
    expect(largest_error(domain_, fields_.pressure, exact), solver.tolerance());
  }

  Domain& domain_;
  AdvectionMethod method_;
  double time_step_;
  Fields<Real> fields_;
  device::CellSum sum_;
  device::CellMax maximum_;
  std::vector<std::unique_ptr<PressureSolver<Real>>> solvers_;
  int steps_ = 0;
  double error_ = 0;
};

CaseNeeds sampler_needs(const Settings& options) {
  static_assert(Reflection::normal_velocity != Reflection::odd && Scheme::weno5 != Scheme::upwind3);
  static_assert(stages_of(TimeScheme::rk3) == 3 && stages_of(TimeScheme::ab2) == 1);
  const AdvectionMethod method = AdvectionMethod::from(options);
  CaseNeeds needs{.halo = method.halos(),
                  .halo_user = method.name(),
                  .periodic = {true, true, false},
                  .splittable = {true, true, false},
                  .declare = declared_by<Fields>(method, time_scheme_from(options)),
                  .folds = false};
  if (has_fft_solver()) add_fft_needs(needs);
  if (!has_fft_solver() && why_no_fft_solver().empty()) needs.refusal = "there is no reason";
  return needs;
}

}  // namespace sampler

distbench::Case sampler_case() {
  using namespace distbench;
  const DefaultSizes sizes{.per_rank = {20, 8, 8}, .global = {20, 8, 8}};
  return {.name = "sampler",
          .summary = "a little of every pattern",
          .options = {AdvectionMethod::scheme_option(),
                      stepper_option(),
                      {.name = "share", .default_value = "0.5", .real_range = {{0, 1}}},
                      {.name = "iterations",
                       .default_value = "2",
                       .least = 1,
                       .most = 9,
                       .hides_default = true}},
          .cpu_sizes = sizes,
          .gpu_sizes = sizes,
          .needs = sampler::sampler_needs,
          .create = create_in_precision<sampler::Sampler>,
          .dimensions = 3};
}
