#include "results/settings.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <vector>

#include "text/as_number.hpp"
#include "text/choices.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

[[noreturn]] void throw_unknown_key(const Settings& settings, const std::string& key) {
  std::vector<std::string> keys;
  for (const auto& entry : settings) keys.push_back(entry.first);
  throw std::out_of_range(
      fmt::format("there is no option '{}'; {}", key,
                  keys.empty() ? "add it to the case's options" : suggest(key, keys)));
}

template <class Number>
Number number_at(const Settings& settings, const std::string& key, const char* kind) {
  const std::string& text = settings.at(key);
  if (const std::optional<Number> number = as_number<Number>(text)) return *number;
  throw std::invalid_argument(fmt::format("the option {}={} is not {}", key, text, kind));
}

}  // namespace

const std::string& Settings::at(const std::string& key) const {
  if (!contains(key)) throw_unknown_key(*this, key);
  return map::at(key);
}

std::string& Settings::at(const std::string& key) {
  if (!contains(key)) throw_unknown_key(*this, key);
  return map::at(key);
}

double Settings::real(const std::string& key) const {
  return number_at<double>(*this, key, "a number; read it with at()");
}

std::int64_t Settings::integer(const std::string& key) const {
  return number_at<std::int64_t>(*this, key, "a whole number; read it with real() or at()");
}

std::string to_text(const Settings& settings) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : settings) pairs.push_back(fmt::format("{}={}", name, value));
  return join(pairs, " ");
}

}  // namespace distbench
