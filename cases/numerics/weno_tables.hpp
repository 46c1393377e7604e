#pragma once

// The coefficients of WENO of order 2R - 1, worked out at compile time from their definitions.
//
// The upwind cell is centred on 0, with the face at 1/2. Candidate k is the polynomial whose means
// match the R cells from k - (R - 1) to k. Everything acts on the R - 1 differences between those
// cells, so a constant field is exact whatever the rounding.

#include "device/portable.hpp"

namespace distbench {

template <int R>
struct WenoTables {
  /// The weights that give the full order.
  double ideal[R]{};
  /// Candidate k at the face is the upwind cell's value + the sum of face[k][n] d[n].
  double face[R][R - 1]{};
  /// Jiang and Shu's smoothness, as squares, so that rounding cannot make it negative: the sum over
  /// m of scale[k][m] (d[m] + the sum over n > m of mix[k][m][n] d[n])².
  double scale[R][R - 1]{};
  double mix[R][R - 1][R - 1]{};
};

namespace weno_derivation {

/// Coefficients of 1, x, x² and so on.
template <int R>
struct Polynomial {
  double of[R + 1]{};

  [[nodiscard]] DISTBENCH_FUNCTION constexpr Polynomial derivative() const {
    Polynomial slope;
    for (int power = 1; power <= R; ++power) slope.of[power - 1] = power * of[power];
    return slope;
  }
};

DISTBENCH_FUNCTION constexpr double half_to_the(int power) { return 1.0 / (1 << power); }

DISTBENCH_FUNCTION constexpr double binomial(int n, int k) {
  double ways = 1;
  for (int taken = 1; taken <= k; ++taken) ways = ways * (n - k + taken) / taken;
  return ways;
}

/// Candidate k where difference n is 1, the others are 0, and the upwind cell is 0: the derivative
/// of the polynomial through the running total at the cells' edges.
template <int R>
DISTBENCH_FUNCTION constexpr Polynomial<R> response(int k, int n) {
  const int upwind = R - 1 - k;
  Polynomial<R> primitive;
  double total = 0;
  for (int edge = 1; edge <= R; ++edge) {
    total += int(edge - 1 > n) - int(upwind > n);
    Polynomial<R> term{{total}};
    for (int other = 0; other <= R; ++other) {
      if (other == edge) continue;
      const double root = other - upwind - 0.5;
      for (int power = R; power >= 0; --power) {
        const double raised = power > 0 ? term.of[power - 1] : 0;
        term.of[power] = (raised - root * term.of[power]) / (edge - other);
      }
    }
    for (int power = 0; power <= R; ++power) primitive.of[power] += term.of[power];
  }
  return primitive.derivative();
}

/// The integral over the upwind cell of the products of all their derivatives.
template <int R>
DISTBENCH_FUNCTION constexpr double roughness(Polynomial<R> left, Polynomial<R> right) {
  double total = 0;
  for (int order = 1; order < R; ++order) {
    left = left.derivative();
    right = right.derivative();
    for (int a = 0; a < R; ++a) {
      for (int b = a % 2; b < R; b += 2) {
        total += left.of[a] * right.of[b] * half_to_the(a + b) / (a + b + 1);
      }
    }
  }
  return total;
}

}  // namespace weno_derivation

template <int R>
DISTBENCH_FUNCTION constexpr WenoTables<R> weno_tables() {
  using namespace weno_derivation;
  WenoTables<R> tables;
  for (int k = 0; k < R; ++k) {
    tables.ideal[k] = binomial(R - 1, k) * binomial(R, k) / binomial(2 * R - 1, R);
    Polynomial<R> responses[R - 1]{};
    for (int n = 0; n < R - 1; ++n) {
      responses[n] = response<R>(k, n);
      for (int power = 0; power < R; ++power) {
        tables.face[k][n] += responses[n].of[power] * half_to_the(power);
      }
    }
    // Completes the squares of the quadratic form, one difference at a time.
    for (int m = 0; m < R - 1; ++m) {
      for (int n = m; n < R - 1; ++n) {
        double rest = roughness(responses[m], responses[n]);
        for (int done = 0; done < m; ++done) {
          rest -= tables.scale[k][done] * tables.mix[k][done][m] * tables.mix[k][done][n];
        }
        if (n == m) tables.scale[k][m] = rest;
        tables.mix[k][m][n] = rest / tables.scale[k][m];
      }
    }
  }
  return tables;
}

}  // namespace distbench
