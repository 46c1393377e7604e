#pragma once

#include <cstdint>

// Far beyond any real results. Past them, input is refused before it can exhaust the machine.

namespace distbench {

inline constexpr std::int64_t max_points = 100'000;
inline constexpr std::int64_t max_ranks = 1 << 24;
inline constexpr std::uintmax_t max_results_bytes = 16'000'000'000;

/// Within this range, no product or ratio of a few measures can overflow.
inline constexpr double min_measure = 1e-30;
inline constexpr double max_measure = 1e30;
inline constexpr const char* implausible = "is outside the limits of 1e-30 to 1e30";

inline bool is_plausible(double measure) {
  return measure >= min_measure && measure <= max_measure;
}

}  // namespace distbench
