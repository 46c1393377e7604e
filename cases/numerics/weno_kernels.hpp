#pragma once

#include "cases/numerics/scheme_kernels.hpp"
#include "cases/numerics/weno_tables.hpp"

namespace distbench {

/// Below the round-off of values near 1, and large enough that its tenth power is in f64.
inline constexpr double min_beta = 1e-28;

/// WENO-Z of order 2R - 1 (Borges and others, 2008; Castro, Costa and Don, 2011). Candidate k has
/// the weight ideal[k] (1 + (τ / β[k])²), where β is its smoothness and τ combines all of them.
template <int R>
struct Weno {
  static constexpr int halo = R;
  /// The differences, each β, τ, the weights, and their sum over the candidates.
  template <class Real>
  static constexpr int operations = (2 * R - 2) + R*(R - 1) * (R + 1) + (R == 3 ? 1 : 2 * R - 4) +
                                    (sizeof(Real) == 8 ? 5 * R - 2 : 5 * R) + R*(2 * R + 1);

  template <Form form, class Real>
  static DISTBENCH_FUNCTION Real face_value(const Values<Real, 2 * R>& values, Real velocity) {
    constexpr WenoTables<R> tables = weno_tables<R>();
    const Values<Real, 2 * R - 1> q = along_flow(values, velocity);
    Values<Real, 2 * R - 2> d;
    DISTBENCH_UNROLL
    for (int n = 0; n < 2 * R - 2; ++n) d.at[n] = q.at[n + 1] - q.at[n];

    const Values<Real, R> boost = boosts<form>(smoothness(d));
    Real weights = Real(tables.ideal[0]) * boost.at[0];
    Real weighted = Real(0);
    DISTBENCH_UNROLL
    for (int k = 0; k < R; ++k) {
      Real change = Real(tables.ideal[k] * tables.face[k][0]) * d.at[k];
      DISTBENCH_UNROLL
      for (int n = 1; n < R - 1; ++n) {
        change = multiply_add(Real(tables.ideal[k] * tables.face[k][n]), d.at[k + n], change);
      }
      weighted = k == 0 ? boost.at[k] * change : multiply_add(boost.at[k], change, weighted);
      if (k > 0) weights = multiply_add(Real(tables.ideal[k]), boost.at[k], weights);
    }
    return q.at[R - 1] + divide<form>(weighted, weights);
  }

  template <class Real>
  static DISTBENCH_FUNCTION Values<Real, R> smoothness(const Values<Real, 2 * R - 2>& d) {
    constexpr WenoTables<R> tables = weno_tables<R>();
    Values<Real, R> beta;
    DISTBENCH_UNROLL
    for (int k = 0; k < R; ++k) {
      beta.at[k] = Real(min_beta);
      DISTBENCH_UNROLL
      for (int m = 0; m < R - 1; ++m) {
        Real root = d.at[k + m];
        DISTBENCH_UNROLL
        for (int n = m + 1; n < R - 1; ++n) {
          root = multiply_add(Real(tables.mix[k][m][n]), d.at[k + n], root);
        }
        beta.at[k] = multiply_add(Real(tables.scale[k][m]) * root, root, beta.at[k]);
      }
    }
    return beta;
  }

  /// Of either sign. The lower-order terms of the smoothnesses cancel in it.
  template <class Real>
  static DISTBENCH_FUNCTION Real tau_of(const Values<Real, R>& beta) {
    const Real* b = beta.at;
    if constexpr (R == 3) {
      return b[0] - b[2];
    } else if constexpr (R == 4) {
      return multiply_add(Real(3), b[1] - b[2], b[0] - b[3]);
    } else {
      return multiply_add(Real(-6), b[2], multiply_add(Real(2), b[1] + b[3], b[0] + b[4]));
    }
  }

  /// 1 + (τ / β[k])², or those times any one factor.
  template <Form form, class Real>
  static DISTBENCH_FUNCTION Values<Real, R> boosts(const Values<Real, R>& beta) {
    if constexpr (form == Form::tuned && sizeof(Real) == 8) {
      return boosts_over_one_denominator(beta, tau_of(beta));
    } else {
      return boosts_of_ratios(ratios<form>(beta));
    }
  }

  /// τ / β[k].
  template <Form form, class Real>
  static DISTBENCH_FUNCTION Values<Real, R> ratios(const Values<Real, R>& beta) {
    const Real tau = tau_of(beta);
    Values<Real, R> ratio;
    DISTBENCH_UNROLL
    for (int k = 0; k < R; ++k) {
      Real divisor = beta.at[k];
      // Beside a step, the ratio's square would overflow f32.
      if constexpr (sizeof(Real) == 4) divisor = multiply_add(Real(1e-9), magnitude(tau), divisor);
      ratio.at[k] = divide<form>(tau, divisor);
    }
    return ratio;
  }

  template <class Real>
  static DISTBENCH_FUNCTION Values<Real, R> boosts_of_ratios(const Values<Real, R>& ratio) {
    Values<Real, R> boost;
    DISTBENCH_UNROLL
    for (int k = 0; k < R; ++k) boost.at[k] = multiply_add(ratio.at[k], ratio.at[k], Real(1));
    return boost;
  }

  /// Times the square of the product of all β, which saves R divisions. f32 lacks the range.
  template <class Real>
  static DISTBENCH_FUNCTION Values<Real, R> boosts_over_one_denominator(const Values<Real, R>& beta,
                                                                        Real tau) {
    // τ times every β but the k-th, from the products of those before it and those after it.
    Values<Real, R> others;
    others.at[0] = tau;
    DISTBENCH_UNROLL
    for (int k = 1; k < R; ++k) others.at[k] = others.at[k - 1] * beta.at[k - 1];
    Real after = beta.at[R - 1];
    DISTBENCH_UNROLL
    for (int k = R - 2; k >= 0; --k) {
      others.at[k] = others.at[k] * after;
      after = after * beta.at[k];
    }
    const Real all_squared = after * after;
    Values<Real, R> boost;
    DISTBENCH_UNROLL
    for (int k = 0; k < R; ++k) boost.at[k] = multiply_add(others.at[k], others.at[k], all_squared);
    return boost;
  }

  template <Form form, class Real>
  static DISTBENCH_FUNCTION Real divide(Real numerator, Real denominator) {
    if constexpr (form == Form::tuned) {
      return quick_quotient(numerator, denominator);
    } else {
      return numerator / denominator;
    }
  }
};

/// Weno<3>, written out: as the papers print it, and tuned by hand.
struct Weno5 {
  static constexpr int halo = 3;
  template <class Real>
  static constexpr int operations = sizeof(Real) == 8 ? 55 : 57;
  static constexpr int carried = 6;

  template <Form form, class Real>
  static DISTBENCH_FUNCTION Real face_value(const Values<Real, 6>& values, Real velocity) {
    if constexpr (form == Form::plain) {
      return textbook(along_flow(values, velocity).at);
    } else {
      return second_half(first_half(values, velocity));
    }
  }

  template <class Real>
  static DISTBENCH_FUNCTION Real textbook(const Real* q) {
    const Values<Real, 3> boost = Weno<3>::boosts<Form::plain>(
        Values<Real, 3>{{four_beta(sum_of(1, -4, 3, q), sum_of(1, -2, 1, q)),
                         four_beta(q[1] - q[3], sum_of(1, -2, 1, q + 1)),
                         four_beta(sum_of(3, -4, 1, q + 2), sum_of(1, -2, 1, q + 2))}});
    const Real alpha[]{Real(0.1) * boost.at[0], Real(0.6) * boost.at[1], Real(0.3) * boost.at[2]};
    Real sixfold = alpha[0] * sum_of(2, -7, 11, q);
    sixfold = multiply_add(alpha[1], sum_of(-1, 5, 2, q + 1), sixfold);
    sixfold = multiply_add(alpha[2], sum_of(2, 5, -1, q + 2), sixfold);
    return sixfold / (Real(6) * (alpha[0] + alpha[1] + alpha[2]));
  }

  /// The tuned form up to the three smoothnesses, or in f32 their ratios. After those come the
  /// outer candidates' departures from the middle one, times -3 and -6, and then the middle one.
  template <class Real>
  static DISTBENCH_FUNCTION Values<Real, carried> first_half(const Values<Real, 6>& values,
                                                             Real velocity) {
    const Values<Real, 5> q = along_flow(values, velocity);
    const Real d[]{q.at[1] - q.at[0], q.at[2] - q.at[1], q.at[3] - q.at[2], q.at[4] - q.at[3]};
    // Each smoothness, times 3/4, is root² + 39/64 d², and the first two have the same d.
    const Real root[]{multiply_add(Real(-11.0 / 8), d[1], d[0]),
                      multiply_add(Real(-5.0 / 8), d[1], d[2]),
                      multiply_add(Real(-11.0 / 8), d[2], d[3])};
    const Real behind = multiply_add(Real(39.0 / 64) * d[1], d[1], Real(0.75 * min_beta));
    const Real ahead = multiply_add(Real(39.0 / 64) * d[2], d[2], Real(0.75 * min_beta));
    Values<Real, 3> beta{{multiply_add(root[0], root[0], behind),
                          multiply_add(root[1], root[1], behind),
                          multiply_add(root[2], root[2], ahead)}};
    if constexpr (sizeof(Real) == 4) beta = Weno<3>::ratios<Form::tuned>(beta);
    return {{beta.at[0], beta.at[1], beta.at[2], root[0] + root[1], (d[1] + d[3]) - (d[2] + d[2]),
             multiply_add(Real(1.0 / 3), multiply_add(Real(0.5), d[1], d[2]), q.at[2])}};
  }

  template <class Real>
  static DISTBENCH_FUNCTION Real second_half(const Values<Real, carried>& half) {
    Values<Real, 3> boost{{half.at[0], half.at[1], half.at[2]}};
    if constexpr (sizeof(Real) == 4) {
      boost = Weno<3>::boosts_of_ratios(boost);
    } else {
      boost = Weno<3>::boosts<Form::tuned>(boost);
    }
    // The ideal weights are as 1 : 6 : 3.
    const Real last = Real(1.5) * boost.at[2];
    const Real weights =
        multiply_add(Real(2), last, multiply_add(Real(6), boost.at[1], boost.at[0]));
    const Real departures = multiply_add(boost.at[0], half.at[3], last * half.at[4]);
    return multiply_add(Real(-1.0 / 3), quick_quotient(departures, weights), half.at[5]);
  }

  /// Only the ratios of the smoothnesses matter.
  template <class Real>
  static DISTBENCH_FUNCTION Real four_beta(Real twice_slope, Real curvature) {
    return multiply_add(Real(13.0 / 3) * curvature, curvature,
                        multiply_add(twice_slope, twice_slope, Real(4 * min_beta)));
  }

  template <class Real>
  static DISTBENCH_FUNCTION Real sum_of(int first, int second, int third, const Real* q) {
    return multiply_add(Real(third), q[2], multiply_add(Real(second), q[1], Real(first) * q[0]));
  }
};

}  // namespace distbench
