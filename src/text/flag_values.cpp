#include "text/flag_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "text/as_number.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

std::optional<double> finite_number(const std::string& text) {
  const std::optional<double> value = as_number<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace

std::optional<std::int64_t> digits_value(const std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) return {};
  std::int64_t value = std::numeric_limits<std::int64_t>::max();
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

std::optional<double> positive_number(const std::string& text) {
  const std::optional<double> value = finite_number(text);
  return value > 0.0 ? value : std::nullopt;
}

std::vector<std::string> parse_list(std::string_view flag, const std::vector<std::string>& words) {
  if (words.empty()) return {};
  const std::string text = join(words, ",");
  std::vector<std::string> items = split(text, ',');
  if (std::ranges::count(items, "") > 0) {
    throw InputError(
        fmt::format("{} '{}' has an empty value; give values with one comma between", flag, text));
  }
  return items;
}

std::int64_t parse_whole_number(std::string_view flag, const std::string& text,
                                std::int64_t minimum, std::int64_t maximum) {
  const std::optional<std::int64_t> value = digits_value(trim(text));
  if (value && *value >= minimum && *value <= maximum) return *value;
  throw InputError(fmt::format(
      "{} {} is not allowed; use a whole number from {} to {}{}", flag, text, minimum, maximum,
      trim(text).find(' ') == std::string::npos ? "" : ", and commas in a list"));
}

double parse_real_number(std::string_view flag, const std::string& text, double minimum,
                         double maximum) {
  const std::string word = trim(text);
  const bool has_plus = word.starts_with('+') && !word.starts_with("+-");
  const std::optional<double> value = finite_number(word.substr(has_plus ? 1 : 0));
  // A list is split first, so a decimal comma leaves whole numbers. Only it leaves such as "05".
  const bool is_whole = digits_value(word.substr(word.starts_with('-') ? 1 : 0)).has_value();
  const bool is_decimals = word.size() > 1 && word[0] == '0' && digits_value(word.substr(1, 1));
  if (value && *value >= minimum && *value <= maximum && !is_decimals) return *value;
  throw InputError(fmt::format(
      "{} {} is not allowed; use a number from {} to {}{}", flag, text, canonical_real(minimum),
      canonical_real(maximum),
      is_whole || is_decimals ? ", with a point for decimals, since a comma makes a list" : ""));
}

std::string canonical_real(double value) {
  if (value == 0) return "0";
  const bool is_fixed = (std::abs(value) >= 1e-4 && std::abs(value) < 1e9) || std::isinf(value);
  std::array<char, 32> letters{};
  const auto [end, error] =
      std::to_chars(letters.data(), letters.data() + letters.size(), value,
                    is_fixed ? std::chars_format::fixed : std::chars_format::scientific);
  const std::vector<std::string> parts = split(std::string(letters.data(), end), 'e');
  return parts.size() == 1 ? parts[0] : fmt::format("{}e{}", parts[0], std::stoi(parts[1]));
}

double parse_seconds(std::string_view flag, const std::string& text) {
  if (const std::optional<double> seconds = positive_number(trim(text))) return *seconds;
  throw InputError(
      fmt::format("{} {} is not a time; use seconds above 0, such as 30 or 0.5", flag, text));
}

}  // namespace distbench
