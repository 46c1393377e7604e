#include "sweep/request/values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

std::string with_plain_signs(std::string text) {
  for (const auto& [sign, plain] : {std::pair{"×", "x"}, {"X", "x"}, {"³", "^3"}}) {
    for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at)) {
      text.replace(at, std::string_view(sign).size(), plain);
    }
  }
  return text;
}

/// "AxBxC" or "A^3".
std::optional<Triple> three_factors(const std::string& text) {
  const std::string plain = with_plain_signs(text);
  std::vector<std::string> factors = split(plain, 'x');
  if (const auto power = split(plain, '^'); power.size() == 2 && power[1] == "3") {
    factors.assign(3, power[0]);
  }
  if (factors.size() != 3) return std::nullopt;
  Triple triple{};
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<std::int64_t> factor = digits_value(factors[axis]);
    if (!factor) return std::nullopt;
    triple[axis] = *factor;
  }
  return triple;
}

double product_without_overflow(const Triple& triple) {
  return static_cast<double>(triple[0]) * static_cast<double>(triple[1]) *
         static_cast<double>(triple[2]);
}

}  // namespace

void require_value(std::string_view flag, const std::string& word) {
  if (!trim(word).empty() && !word.starts_with("--")) return;
  throw InputError(fmt::format("{} needs a value; see distbench --help", flag));
}

bool is_too_large(const Triple& size) {
  return std::ranges::max(size) > max_cells_per_axis ||
         product_without_overflow(size) > static_cast<double>(max_cells);
}

Triple parse_size(const std::string& text) {
  const std::optional<Triple> size = three_factors(digits_value(text) ? text + "^3" : text);
  if (!size) {
    throw InputError(fmt::format(
        "--size {} is not a size; write it as 256x256x128, 128^3 or 128, in whole cells", text));
  }
  if (std::ranges::min(*size) == 0) {
    throw InputError(fmt::format("--size {} has no cells; use at least 1 along each axis", text));
  }
  if (is_too_large(*size)) {
    throw InputError(fmt::format(
        "--size {} is too large; use at most 2^40 cells along an axis, and 2^52 in all", text));
  }
  return *size;
}

std::optional<Triple> parse_partition(const std::string& text) {
  if (text == "auto") return std::nullopt;
  const std::optional<Triple> shape = three_factors(text);
  if (!shape || std::ranges::min(*shape) == 0 || product_without_overflow(*shape) > max_ranks) {
    throw InputError(fmt::format(
        "--partition {} is not a partition; use auto, all, or the ranks along x, y and z, such as "
        "2x2x1",
        text));
  }
  return shape;
}

Slowdown parse_slowdown(const std::string& text) {
  constexpr double max_percent = 10000;
  std::vector<std::string> parts = split(text, ':');
  if (parts.back().ends_with('%')) parts.back().pop_back();
  const std::optional<std::int64_t> rank = digits_value(parts.front());
  const std::optional<double> percent = positive_number(parts.back());
  if (parts.size() != 2 || !rank || *rank >= max_ranks || !percent || *percent > max_percent) {
    throw InputError(fmt::format(
        "--inject-slowdown {} is not RANK:PERCENT; 3:50 slows rank 3 by 50%, and the percentage "
        "must be above 0 and at most {}",
        text, max_percent));
  }
  return {static_cast<int>(*rank), *percent};
}

std::pair<std::string, std::string> parse_option(const std::string& word) {
  require_value("--set", word);
  const std::vector<std::string> sides = split(word, '=');
  if (sides.size() == 2 && !sides.front().empty()) return {"--set " + sides.front(), sides.back()};
  throw InputError(fmt::format(
      "--set {} is not KEY=VALUE; give each key its own --set, as in --set a=1,2 --set b=3", word));
}

}  // namespace distbench
