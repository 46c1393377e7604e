#include "analysis/importers/json_input.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

#include "text/as_number.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

constexpr std::string_view json_space = " \t\r\n";
/// The library recurses to copy or compare a value.
constexpr int max_json_depth = 64;

std::string with_nulls_for_non_numbers(std::string_view text) {
  std::string json;
  json.reserve(text.size());
  bool in_string = false;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (!in_string && (letter == 'N' || letter == 'I')) {
      const std::string_view word = text.substr(at, text.find_first_of(",]} \t\r\n", at) - at);
      if (word == "NaN" || word == "Infinity" || word == "Inf") {
        if (json.ends_with('-')) json.pop_back();
        json += "null";
        at += word.size() - 1;
        continue;
      }
    }
    json += letter;
    if (letter == '"') in_string = !in_string;
    if (in_string && letter == '\\' && at + 1 < text.size()) json += text[++at];
    if (!in_string && (letter == ']' || letter == '}')) --depth;
    if (!in_string && (letter == '[' || letter == '{') && ++depth > max_json_depth) {
      throw InputError("is nested too deeply for a benchmark's results");
    }
  }
  return json;
}

}  // namespace

std::optional<std::size_t> json_start(std::string_view text) {
  std::size_t at = text.find_first_not_of(json_space);
  const auto starts_with = [&](const char* opening) {
    return at != std::string_view::npos && text.substr(at).starts_with(opening);
  };
  while (starts_with("//") || starts_with("```"))
    at = text.find_first_not_of(json_space, text.find('\n', at));
  if (starts_with("window.")) {
    at = text.find('{', at);
  }
  if (at == std::string_view::npos) return std::nullopt;
  if (text[at] == '{') return at;
  // A profiler's log may start with "[1/8]".
  const std::size_t next = text.find_first_not_of(json_space, at + 1);
  const bool is_list =
      text[at] == '[' && (next == std::string_view::npos || text[next] == '{' || text[next] == ']');
  return is_list ? std::optional(at) : std::nullopt;
}

nlohmann::json parse_lenient_json(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(";` \t\r\n") + 1);
  try {
    return nlohmann::json::parse(
        with_nulls_for_non_numbers(text.substr(json_start(text).value_or(0))));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("is cut short, or is not valid JSON: {}",
                                 shortened(what.substr(what.find(' ') + 1), 200)));
  }
}

const nlohmann::json& member(const nlohmann::json& object, const char* key) {
  static const nlohmann::json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::string text_in(const nlohmann::json& object, const char* key) {
  const nlohmann::json& value = member(object, key);
  if (value.is_number()) return value.dump();
  return value.is_string() ? trim(value.get<std::string>()) : "";
}

std::string name_in(const nlohmann::json& benchmark) {
  std::string name = text_in(benchmark, "name");
  if (!name.empty()) return name;
  throw InputError(
      fmt::format("has a benchmark with no name: {}", shortened(benchmark.dump(), 100)));
}

std::optional<double> number_in(const nlohmann::json& object, const char* key,
                                const std::string& owner) {
  const nlohmann::json& value = member(object, key);
  if (value.is_number()) return value.get<double>();
  const std::string text = lower_case(text_in(object, key));
  const std::set<std::string> no_value{"", "-", "n/a", "na", "none", "null", "skip", "skipped"};
  if (value.is_null() || (value.is_string() && no_value.contains(text))) return std::nullopt;
  if (const std::optional<double> number = as_number<double>(text)) return number;
  throw InputError(fmt::format("gives {} as the {} of {}; it must be a number, or null if skipped",
                               shortened(value.dump(), 40), key, owner));
}

}  // namespace distbench
