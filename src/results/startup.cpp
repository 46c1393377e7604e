#include "results/startup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/metrics.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {

bool filled_a_cache(const Point& point) {
  if (point.key.flags.contains("startup")) return has_warning(point, warning_code::not_warm);
  return !point.key.flags.contains("jit_cache") &&
         std::ranges::any_of(point.modules, &ModuleRecord::was_compiled);
}

std::optional<double> startup_seconds(const Point& point, std::string_view phase) {
  const Timing* region = find_region(point, fmt::format("{}{}", startup_prefix, phase));
  if (region == nullptr || region->rank_seconds.empty()) return std::nullopt;
  return std::ranges::max(region->rank_seconds);
}

std::string describe_startup(const Point& point) {
  const std::optional<double> total = startup_seconds(point, phase::total);
  if (!total) return {};
  std::vector<std::string> parts;
  for (const std::string_view name : startup_phases) {
    if (name == phase::total) break;
    const double seconds = startup_seconds(point, name).value_or(0);
    if (seconds >= *total / 100 || name == phase::first_step) {
      parts.push_back(fmt::format("{} {}", name, format_seconds(seconds)));
      if (name == phase::compile && point.compiler_threads) {
        parts.back() += " on " + counted(*point.compiler_threads, "thread");
      }
    }
  }
  const std::optional<double> steady = startup_seconds(point, phase::steady_step);
  return fmt::format("{} to the first step ({}){}", format_seconds(*total), join(parts, ", "),
                     steady ? "; a steady step takes " + format_seconds(*steady) : "");
}

}  // namespace distbench
