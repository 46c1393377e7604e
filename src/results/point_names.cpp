#include "results/point_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/names.hpp"

namespace distbench {

std::string word_from(std::string_view text) {
  constexpr std::size_t max_word_bytes = 200;
  std::string word = trim(printable(text.substr(0, max_word_bytes)));
  std::ranges::replace_if(
      word, [](char letter) { return letter == ',' || letter == '='; }, '_');
  return word;
}

std::string describe_overlap(const Method& method) {
  if (!method.overlap || is_tuned(method, "overlap")) return {};
  return *method.overlap ? "overlap on" : "overlap off";
}

std::vector<std::string> method_words(const Method& method) {
  std::vector<std::string> words{method.backend,
                                 is_tuned(method, "transport") ? "" : method.transport,
                                 describe_overlap(method), to_text(method.flags)};
  std::erase(words, "");
  return words;
}

std::string describe_hardware(const Hardware& hardware) {
  return hardware.gpu_model + (hardware.gpu_model.empty() ? "" : " and ") + hardware.cpu_model;
}

std::string describe_problem(const PointKey& key) {
  std::string text = trim(key.case_name + " " + key.precision);
  if (!key.options.empty()) text.append(" ").append(to_text(key.options));
  if (key.sweep != "none") text.append(", ").append(key.sweep);
  if (key.size == Triple{}) return text;
  return fmt::format("{}, {} {}", text, to_text(key.size), key.is_weak() ? "per rank" : "in all");
}

std::string describe_point(const PointKey& key) {
  return fmt::format("{}, {} as {}", describe_problem(key), counted(key.ranks, "rank"),
                     is_tuned(key, "partition") ? "tuned" : to_text(key.partition));
}

std::string describe_settings(const PointKey& key) {
  return fmt::format("{} ({})", describe_point(key), join(method_words(key), ", "));
}

std::string describe_key(const PointKey& key) {
  return fmt::format("{} on {}, {} per node, {}", describe_settings(key), describe_hardware(key),
                     counted(key.ranks_per_node, "rank"), counted(key.threads, "thread"));
}

std::string describe_attempt(const PointKey& key, const std::string& injected_slowdown) {
  return describe_key(key) + (injected_slowdown.empty() ? "" : ", slowdown " + injected_slowdown);
}

std::string title_of(const Point& point) {
  const PointKey& key = point.key;
  std::vector<std::string> parts = method_words(key);
  if (key.threads > 1) parts.push_back(counted(key.threads, "thread"));
  if (!point.injected_slowdown.empty()) parts.push_back("slowdown " + point.injected_slowdown);
  parts.push_back(key.gpu_model.empty() ? key.cpu_model : key.gpu_model);
  return fmt::format("{} ({})", describe_problem(key), join(parts, ", "));
}

}  // namespace distbench
