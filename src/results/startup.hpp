#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "results/point.hpp"

// The regions under "startup/", which docs/startup.md defines.

namespace distbench {

inline constexpr std::string_view startup_prefix = "startup/";

namespace phase {
inline constexpr const char* to_main = "to_main";
inline constexpr const char* device_context = "device_context";
inline constexpr const char* mpi_init = "mpi_init";
inline constexpr const char* transport = "transport";
inline constexpr const char* allocation = "allocation";
inline constexpr const char* rehearsal = "rehearsal";
inline constexpr const char* compile = "compile";
inline constexpr const char* module_load = "module_load";
inline constexpr const char* initial_state = "initial_state";
inline constexpr const char* first_step = "first_step";
inline constexpr const char* total = "total";
/// Comes later, and is no part of the total.
inline constexpr const char* steady_step = "steady_step";
}  // namespace phase

/// In the order in which they happen.
inline constexpr std::array startup_phases{
    phase::to_main,       phase::device_context, phase::mpi_init, phase::transport,
    phase::allocation,    phase::rehearsal,      phase::compile,  phase::module_load,
    phase::initial_state, phase::first_step,     phase::total,    phase::steady_step};

/// Whether it had to fill a cache that it was to read, and so is unlike its repeats.
bool filled_a_cache(const Point& point);

/// The slowest rank's, if the point has that phase.
std::optional<double> startup_seconds(const Point& point, std::string_view phase);

/// One line: the total, and each phase that is a hundredth of it or more. Empty if it has none.
std::string describe_startup(const Point& point);

}  // namespace distbench
