#pragma once

#include <array>

#include "cases/case.hpp"

namespace distbench {

enum class TimeScheme { rk3, ab2 };

inline CaseOption stepper_option() {
  return {
      "stepper", "three Runge-Kutta stages, or one Adams-Bashforth stage", "rk3", {"rk3", "ab2"}};
}

inline TimeScheme time_scheme_from(const Settings& options) {
  return options.at("stepper") == "ab2" ? TimeScheme::ab2 : TimeScheme::rk3;
}

/// The strong-stability-preserving third-order scheme of Shu and Osher: each stage goes this far
/// from the step's start to an Euler step from the stage before.
inline constexpr std::array rk3_weights{1.0, 1.0 / 4, 2.0 / 3};

/// AB2 weighs this tendency and the last by 3/2 + χ and -(1/2 + χ), as ocean models do. With χ = 0
/// it is of second order, but every wave that the scheme does not damp grows.
inline constexpr double ab2_chi = 0.1;

/// The most that the three directions' Courant numbers may add up to. WENO then keeps a step sharp
/// without visible overshoot.
inline constexpr double courant_limit(TimeScheme scheme) {
  return scheme == TimeScheme::rk3 ? 0.4 : 0.1;
}

inline constexpr int stages_of(TimeScheme scheme) { return scheme == TimeScheme::rk3 ? 3 : 1; }

/// How far ab2 extrapolates. Its first step has nothing to extrapolate from.
constexpr double ab2_lead(bool is_first) { return is_first ? 0 : 0.5 + ab2_chi; }

}  // namespace distbench
