// One face at a time, on the host.

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "cases/diffusion/diffusion_kernels.hpp"
#include "cases/numerics/advection_kernels.hpp"
#include "sweep/measure/ceiling_kernels.hpp"

namespace distbench {
namespace {

TEST(WenoTables, HaveThePublishedWeightsAndSmoothness) {
  EXPECT_DOUBLE_EQ(weno_tables<3>().ideal[1], 6.0 / 10);
  EXPECT_DOUBLE_EQ(weno_tables<4>().ideal[2], 18.0 / 35);
  EXPECT_DOUBLE_EQ(weno_tables<5>().ideal[4], 5.0 / 126);
  // Balsara and Shu's first coefficient, of the square of the furthest upwind cell.
  EXPECT_NEAR(weno_tables<3>().scale[0][0], 4.0 / 3, 1e-13);
  EXPECT_NEAR(weno_tables<4>().scale[0][0], 547.0 / 240, 1e-13);
  EXPECT_NEAR(weno_tables<5>().scale[0][0], 22658.0 / 5040, 1e-13);
}

TEST(Weno5, TheTablesTheTextbookAndTheTunedFormAgree) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> any(-1, 1);
  for (int trial = 0; trial < 1000; ++trial) {
    Values<double, 6> q{};
    for (double& value : q.at) value = any(random);
    const double velocity = any(random);
    const double textbook = Weno5::face_value<Form::plain>(q, velocity);
    EXPECT_NEAR(Weno5::face_value<Form::tuned>(q, velocity), textbook, 1e-13);
    EXPECT_NEAR(Weno<3>::face_value<Form::tuned>(q, velocity), textbook, 1e-13);
  }
}

template <class Real>
void expect_same_bits_from_two_passes() {
  std::mt19937 random(6);
  std::uniform_real_distribution<Real> any(-1, 1);
  for (int trial = 0; trial < 100; ++trial) {
    Values<Real, 6> q{};
    for (Real& value : q.at) value = any(random);
    const Real velocity = any(random);
    std::array<Real, carried_by<Weno5>> carried{};
    const device::Carry<Real> carry{carried.data(), 1};
    face_value_in<Weno5>(device::FirstPass<Real>{carry}, q, velocity);
    EXPECT_EQ(face_value_in<Weno5>(device::SecondPass<Real>{carry}, q, velocity),
              face_value_in<Weno5>(device::OnlyPass{}, q, velocity));
  }
}

TEST(Weno5, TwoPassesGiveTheBitsOfOne) {
  expect_same_bits_from_two_passes<double>();
  expect_same_bits_from_two_passes<float>();
}

/// A number that counts the arithmetic done to it.
template <class Real>
struct Counted {
  static inline int operations = 0;

  Counted() = default;
  Counted(double /*value*/) {}
  Real unused{};

  static Counted after(int count) {
    operations += count;
    return {};
  }
  friend Counted operator+(Counted, Counted) { return after(1); }
  friend Counted operator-(Counted, Counted) { return after(1); }
  friend Counted operator*(Counted, Counted) { return after(1); }
  friend Counted operator/(Counted, Counted) { return after(1); }
  friend Counted quick_quotient(Counted, Counted) { return after(1); }
  friend Counted multiply_add(Counted, Counted, Counted) { return after(2); }
  friend Counted operator-(Counted) { return {}; }
  friend Counted magnitude(Counted) { return {}; }
  friend bool operator>(Counted, Counted) { return true; }
};

template <class Real, class Scheme, template <class> class Update>
void expect_true_count() {
  using Number = Counted<Real>;
  // With no strides, a row serves for the whole stencil.
  std::array<Number, 16> row{};
  const View<const Number> input{&row[8]};
  const View<Number> output{&row[8]};
  const Advect<Number, Scheme, Form::tuned, Update<Number>> kernel{
      input, {{input, input, input}}, {output, output, {}, {}}};
  Number::operations = 0;
  const Number x = kernel.template flux<0>(0, 0, 0);
  const Number y = kernel.template flux<1>(0, 0, 0);
  const Number z = kernel.template flux<2>(0, 0, 0);
  kernel.apply(0, 0, 0, device::net_outflow(x, x, y, y, z, z));
  EXPECT_EQ(kernel.cost().operations, Number::operations) << Scheme::halo << " " << sizeof(Real);
}

template <class... Schemes>
void expect_true_counts() {
  (expect_true_count<double, Schemes, BlendedEuler>(), ...);
  (expect_true_count<float, Schemes, TwoLevelStep>(), ...);
}

TEST(Roofline, AdvectionCountsTheOperationsThatItDoes) {
  expect_true_counts<Centered2, Upwind3, Weno5, Weno<4>, Weno<5>>();
}

TEST(Roofline, SoDoTheFmaCeilingAndDiffusion) {
  using Number = Counted<double>;
  std::array<Number, 3> row{};
  Number::operations = 0;
  MultiplyAdds<Number>{{row.data()}, {}}(0, 0, 0);
  EXPECT_EQ(MultiplyAdds<Number>::operations, Number::operations);

  const Diffuse<Number> diffuse{{&row[1]}, {&row[1]}, {}};
  Number::operations = 0;
  diffuse(0, 0, 0, {});
  const int for_the_constant_weight = 2;
  EXPECT_EQ(diffuse.cost().operations, Number::operations - for_the_constant_weight);
}

}  // namespace
}  // namespace distbench
