#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace distbench {

inline constexpr double seconds_per_hour = 3600;

/// Four significant figures in h, s, ms, µs or ns: "11.02 ms".
std::string format_seconds(double seconds);

/// Three significant figures with a decimal prefix: format_quantity(2.6e9, "B/s") is "2.60 GB/s".
std::string format_quantity(double value, std::string_view unit);

inline std::string format_bytes(double bytes) { return format_quantity(bytes, "B"); }

/// "85.2%" from a share, or "-" if it is unknown.
std::string format_percent(std::optional<double> share);

/// From a new time over an old: "+10.2%", or from a factor of two, "2.7 times slower".
std::string format_slowdown(double ratio);

/// "2.7 times", "30 times". Nothing for a ratio that is within a factor of two of 1.
std::optional<std::string> format_factor(double ratio);

/// "+10.2%".
std::string format_signed_percent(double percent);

/// "1024", "65,536".
std::string format_count(std::int64_t count);

/// Three significant figures, and every digit of a whole part: "0.00123", "12.3", "12,345".
std::string format_number(double value);

/// "12.3 m s-1", or the number alone if the units are empty or "1", as CF writes none.
std::string with_units(const std::string& number, const std::string& units);

/// A rough span for people who wait: "45 s", "3 min", "2.5 h".
std::string format_wait(double seconds);

}  // namespace distbench
