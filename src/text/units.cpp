#include "text/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace distbench {
namespace {

/// `value` is in the unit of the first prefix, and each next one is a thousand times larger.
std::string with_prefix(double value, int figures, std::span<const char* const> prefixes,
                        std::string_view unit) {
  // Compared after rounding, so that 999.9 becomes "1.00 k" and never "1000".
  const double rounds_up = 1 - 0.5 * std::pow(10.0, -figures);
  std::size_t prefix = 0;
  while (std::abs(value) >= 1000 * rounds_up && prefix + 1 < prefixes.size()) {
    value /= 1000;
    ++prefix;
  }
  int decimals = figures - 1;
  for (double limit = 10; decimals > 0 && std::abs(value) >= limit * rounds_up; limit *= 10) {
    --decimals;
  }
  return fmt::format("{:.{}f} {}{}", value, decimals, prefixes[prefix], unit);
}

}  // namespace

std::string format_seconds(double seconds) {
  constexpr std::array prefixes{"n", "µ", "m", ""};
  if (std::abs(seconds) >= seconds_per_hour)
    return with_prefix(seconds / seconds_per_hour, 4, std::array{""}, "h");
  return with_prefix(seconds * 1e9, 4, prefixes, "s");
}

std::string format_quantity(double value, std::string_view unit) {
  constexpr std::array prefixes{"", "k", "M", "G", "T", "P", "E"};
  if (value == std::floor(value) && std::abs(value) < 1000) {
    return fmt::format("{:.0f} {}", value, unit);
  }
  return with_prefix(value, 3, prefixes, unit);
}

std::string format_percent(std::optional<double> share) {
  return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
}

std::optional<std::string> format_factor(double ratio) {
  const double factor = std::max(ratio, 1 / ratio);
  // A ratio that has been through logarithms may fall just short.
  if (factor < 2 - 1e-9) return std::nullopt;
  return factor < 9.95 ? fmt::format("{:.1f} times", factor) : fmt::format("{:.0f} times", factor);
}

std::string format_signed_percent(double percent) {
  return fmt::format("{:+.1f}%", std::abs(percent) < 0.05 ? 0.0 : percent);
}

std::string format_slowdown(double ratio) {
  const std::optional<std::string> factor = format_factor(ratio);
  if (!factor) return format_signed_percent(100 * (ratio - 1));
  return *factor + (ratio > 1 ? " slower" : " faster");
}

std::string format_count(std::int64_t count) {
  std::string digits = std::to_string(count);
  if (count < 10'000) return digits;
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return digits;
}

std::string format_number(double value) {
  if (value >= 99.95 && value < 1e15) return format_count(std::llround(value));
  return fmt::format("{:#.3g}", value);
}

std::string with_units(const std::string& number, const std::string& units) {
  return units.empty() || units == "1" ? number : number + " " + units;
}

std::string format_wait(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(1.0, seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace distbench
