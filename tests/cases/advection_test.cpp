// The numerics, through the device's own launches.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "cases/advection/swirl.hpp"
#include "cases/numerics/tracers.hpp"

#include "tests/support/rig.hpp"

namespace distbench::test {
namespace {

using Profile = std::function<double(const Cell&)>;
constexpr double pi = std::numbers::pi;
constexpr std::array schemes{Scheme::centered2, Scheme::upwind3, Scheme::weno5, Scheme::weno7,
                             Scheme::weno9};
constexpr std::array weno_schemes{Scheme::weno5, Scheme::weno7, Scheme::weno9};

class Advection : public testing::Test {
 protected:
  void SetUp() override {
    if (Communicator::world().size() > 1) GTEST_SKIP() << "one rank shows this";
  }
};

/// One tracer on one rank.
template <class Real>
class Flume {
 public:
  Flume(const Triple& size, const AdvectionMethod& method, TimeScheme stepper = TimeScheme::rk3)
      : rig_(Communicator::world(), Partition::even(size, {1, 1, 1}, all_axes)),
        method_(method),
        tracers_(rig_.domain, 1, method, stepper) {}

  void set_velocity(const std::array<WaveSet, 3>& flow) {
    for (int axis = 0; axis < 3; ++axis) {
      const Field<Real> component = rig_.domain.add_field<Real>("u", {{1, 1, 1}});
      Box faces = cells();
      ++faces.end[axis];
      write_waves(rig_.domain, flow[axis], component, faces);
      velocity_.along[axis] = component.read();
    }
  }

  void set_tracer(const Profile& profile) {
    HostField<Real> host(rig_.domain, tracer());
    for_each_in(cells(), [&](const Cell& cell) { host[cell] = static_cast<Real>(profile(cell)); });
    host.upload();
    tracers_.restart(rig_.domain);
  }

  std::vector<double> after(int steps, double time_step) {
    for (int step = 0; step < steps; ++step)
      tracers_.step(rig_.domain.stream(), velocity_, time_step);
    return values_of(tracer());
  }

  /// The spatial operator alone.
  std::vector<double> outflow() {
    Domain& domain = rig_.domain;
    const Field<Real> result = domain.add_field<Real>("outflow", {});
    const Field<Real> unused = domain.add_field<Real>("next", {});
    domain.exchanges().front().exchange_and_compute([&](const Box& box) {
      advect(domain.stream(), box, method_, tracer().read(), velocity_,
             TwoLevelStep<Real>{result.write(), unused.write(), 0, 0});
    });
    return values_of(result);
  }

  [[nodiscard]] double distance(const std::vector<double>& values, const Profile& profile) const {
    double largest = 0;
    auto value = values.begin();
    for_each_in(cells(), [&](const Cell& cell) {
      const double difference = std::abs(*value++ - profile(cell));
      largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
    });
    return largest;
  }

 private:
  [[nodiscard]] Box cells() const { return rig_.domain.cells(); }
  [[nodiscard]] const Field<Real>& tracer() const { return tracers_.fields().front(); }

  [[nodiscard]] std::vector<double> values_of(const Field<Real>& field) const {
    HostField<Real> host(rig_.domain, field);
    std::vector<double> values;
    for_each_in(cells(), [&](const Cell& cell) { values.push_back(host[cell]); });
    return values;
  }

  Rig rig_;
  AdvectionMethod method_;
  Tracers<Real> tracers_;
  Velocity<Real> velocity_;
};

std::array<WaveSet, 3> uniform_flow(int axis, double speed) {
  std::array<WaveSet, 3> flow{};
  flow[axis].mean = speed;
  return flow;
}

Triple long_in(int axis, Index cells) {
  Triple size{5, 5, 5};
  size[axis] = cells;
  return size;
}

/// The means of a sine wave over `cells` cells, after it has moved `shift` of them.
Profile sine_means(int axis, Index cells, double shift = 0) {
  const double turn = 2 * pi / static_cast<double>(cells);
  return [=](const Cell& cell) {
    const double centre = static_cast<double>(cell[axis]) + 0.5 - shift;
    return 1 + std::sin(turn * centre + 0.3) * std::sin(turn / 2) / (turn / 2);
  };
}

double operator_error(const AdvectionMethod& method, int axis, double sign, Index cells) {
  const auto count = static_cast<double>(cells);
  Flume<double> flume(long_in(axis, cells), method);
  flume.set_velocity(uniform_flow(axis, sign * count));
  flume.set_tracer(sine_means(axis, cells));
  const auto at_face = [&](Index face) {
    return std::sin(2 * pi * static_cast<double>(face) / count + 0.3);
  };
  return flume.distance(flume.outflow(), [&](const Cell& cell) {
    return sign * count * (at_face(cell[axis] + 1) - at_face(cell[axis]));
  });
}

TEST_F(Advection, EachSchemesOperatorHasItsOrderInEveryDirection) {
  constexpr std::array orders{2, 3, 5, 7, 9};
  for (const Scheme scheme : schemes) {
    for (const Form form : {Form::tuned, Form::plain}) {
      for (int direction = 0; direction < 6; ++direction) {
        const auto error = [&](Index cells) {
          return operator_error({scheme, form}, direction / 2, direction % 2 == 0 ? 1 : -1, cells);
        };
        EXPECT_NEAR(std::log2(error(32) / error(64)), orders[static_cast<int>(scheme)], 0.1)
            << "direction " << direction;
      }
    }
  }
}

double time_error(TimeScheme stepper, int steps) {
  // Space adds next to nothing here.
  Flume<double> flume(long_in(0, 64), {Scheme::weno9}, stepper);
  flume.set_velocity(uniform_flow(0, 1));
  flume.set_tracer(sine_means(0, 64));
  return flume.distance(flume.after(steps, 8.0 / steps), sine_means(0, 64, 8));
}

TEST_F(Advection, EachStepperHasItsOrder) {
  EXPECT_NEAR(std::log2(time_error(TimeScheme::rk3, 20) / time_error(TimeScheme::rk3, 40)), 3, 0.1);
  // Off-centred by χ, so the error is χ times forward Euler's, twice over.
  const double turn = 2 * pi / 64;
  EXPECT_NEAR(time_error(TimeScheme::ab2, 400) / (ab2_chi * 8 * (8.0 / 400) * turn * turn), 1, 0.1);
}

Profile step_of(double low, double high) {
  return [=](const Cell& cell) { return cell.x >= 10 && cell.x < 30 ? high : low; };
}

template <class Real>
double overshoot(Scheme scheme, TimeScheme stepper) {
  Flume<Real> flume(long_in(0, 60), {scheme}, stepper);
  flume.set_velocity(uniform_flow(0, 1));
  flume.set_tracer(step_of(1, 2));
  double worst = 0;
  for (double moved = 0; moved < 20; moved += 5 * courant_limit(stepper)) {
    const double from_middle =
        flume.distance(flume.after(5, courant_limit(stepper)), [](const Cell&) { return 1.5; });
    worst = std::max(worst, from_middle - 0.5);
  }
  return worst;
}

TEST_F(Advection, WenoCarriesAStepWithNoVisibleOvershoot) {
  // Half a percent of the step is about a pixel of a plot.
  for (const Scheme scheme : weno_schemes) {
    for (const TimeScheme stepper : {TimeScheme::rk3, TimeScheme::ab2}) {
      EXPECT_LT(overshoot<double>(scheme, stepper), 0.005) << int(scheme) << " " << int(stepper);
      EXPECT_LT(overshoot<float>(scheme, stepper), 0.005) << int(scheme) << " " << int(stepper);
    }
  }
  EXPECT_GT(overshoot<double>(Scheme::upwind3, TimeScheme::rk3), 0.02);
}

template <class Real>
void expect_finite_on_flat_and_steep_fields() {
  for (const Scheme scheme : weno_schemes) {
    for (const Form form : {Form::tuned, Form::plain}) {
      Flume<Real> flume(long_in(0, 40), {scheme, form});
      flume.set_velocity(uniform_flow(0, -1));
      for (const auto& [low, high] :
           {std::pair{0.0, 0.0}, {1e6, 1e6}, {0, 1e-30}, {0, 1}, {-1e12, 1e12}}) {
        flume.set_tracer(step_of(low, high));
        EXPECT_LE(flume.distance(flume.after(4, 0.4), step_of(low, high)),
                  1.2 * (high - low) + 1e-6 * high)
            << int(scheme) << " " << int(form) << " " << high;
      }
    }
  }
}

TEST_F(Advection, WenoStaysFiniteOnFlatAndSteepFields) {
  expect_finite_on_flat_and_steep_fields<float>();
  expect_finite_on_flat_and_steep_fields<double>();
}

constexpr Triple swirl_size{19, 13, 11};

template <class Real>
std::vector<double> swirled(const AdvectionMethod& method, TimeScheme stepper, const Profile& start,
                            int steps) {
  Flume<Real> flume(swirl_size, method, stepper);
  flume.set_velocity(swirl(swirl_size));
  flume.set_tracer(start);
  return flume.after(steps, time_step_for(swirl(swirl_size), courant_limit(stepper)));
}

double rough(const Cell& cell) {
  return 1 + 0.5 * std::sin(static_cast<double>(cell.x * cell.y + 3 * cell.z * cell.z + cell.x));
}

template <class Real>
void expect_tuned_equal_to_plain() {
  for (const Scheme scheme : schemes) {
    for (const TimeScheme stepper : {TimeScheme::rk3, TimeScheme::ab2}) {
      const auto tuned = swirled<Real>({scheme, Form::tuned}, stepper, rough, 2);
      const auto plain = swirled<Real>({scheme, Form::plain}, stepper, rough, 2);
      for (std::size_t cell = 0; cell < tuned.size(); ++cell) {
        ASSERT_NEAR(tuned[cell], plain[cell], 16 * std::numeric_limits<Real>::epsilon())
            << int(scheme);
      }
    }
  }
}

TEST_F(Advection, TunedEqualsPlainToRoundOff) {
  expect_tuned_equal_to_plain<double>();
  expect_tuned_equal_to_plain<float>();
}

TEST_F(Advection, TheSwirlHasNoDivergenceSoAUniformTracerStaysUniform) {
  for (const double value : swirled<double>(
           {}, TimeScheme::rk3, [](const Cell&) { return 1; }, 10)) {
    ASSERT_NEAR(value, 1, 1e-14);
  }
}

TEST_F(Advection, EverySchemeConservesAndIsStableAtItsTimeStep) {
  const auto moments = [](const std::vector<double>& values) {
    std::pair<long double, long double> sums;
    for (const double value : values) {
      sums.first += value;
      sums.second += (value - 1) * (value - 1);
    }
    return sums;
  };
  for (const Scheme scheme : schemes) {
    for (const TimeScheme stepper : {TimeScheme::rk3, TimeScheme::ab2}) {
      const auto before = moments(swirled<double>({scheme}, stepper, rough, 0));
      const auto after = moments(swirled<double>({scheme}, stepper, rough, 60));
      EXPECT_LT(std::abs(after.first / before.first - 1), 1e-15) << int(scheme);
      EXPECT_LT(after.second, before.second) << int(scheme) << " " << int(stepper);
    }
  }
}

TEST_F(Advection, TheTimeStepKeepsToTheCourantLimitAtAnySize) {
  for (const Triple& size : {Triple{2, 3, 40}, Triple{512, 512, 512}, Triple{1L << 30, 8, 8}}) {
    const double time_step = time_step_for(swirl(size), 0.4);
    // The speeds reach about 0.75, 0.7 and 1.3 lengths of the box per unit of time.
    const double courant = time_step * (0.75 * size[0] + 0.7 * size[1] + 1.3 * size[2]);
    EXPECT_GT(courant, 0.25) << to_text(size);
    EXPECT_LE(courant, 0.4) << to_text(size);
  }
}

}  // namespace
}  // namespace distbench::test
