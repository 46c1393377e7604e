#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace distbench {

/// The number that the whole text spells, in any locale. Nothing if it does not fit, or the text
/// has anything else, even a space or a plus sign. "inf" and "nan" are real numbers.
template <class Number>
std::optional<Number> as_number(std::string_view text) {
  Number number{};
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  if (error != std::errc() || end != last) return std::nullopt;
  return number;
}

}  // namespace distbench
