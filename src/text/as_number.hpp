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
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace distbench
