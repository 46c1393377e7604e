#include "analysis/history/stored_key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "results/point_names.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

std::int64_t leading_number(const std::string& text) {
  return std::strtol(text.c_str(), nullptr, 10);
}

/// Takes each field out of the settings.
struct KeyReader {
  Settings& settings;

  [[nodiscard]] std::string take(const char* name) const {
    const auto entry = settings.extract(name);
    return entry ? entry.mapped() : "";
  }
  void operator()(const char* name, std::string& text) const { text = take(name); }
  void operator()(const char* name, std::int64_t& count) const {
    count = leading_number(take(name));
  }
  void operator()(const char* name, std::optional<bool>& on) const { on = take(name) == "on"; }
  void operator()(const char* name, Triple& triple, const char* /*units*/) const {
    std::vector<std::string> factors = split(take(name), 'x');
    factors.resize(triple.size());
    std::ranges::transform(factors, triple.begin(), leading_number);
  }
  /// Options and flags are whatever remains.
  void operator()(const char* /*name*/, Settings& /*rest*/) const {}
};

/// `text` is the end of describe_key(): "GPU and CPU, 2 ranks per node, 1 thread".
void read_hardware(PointKey& key, std::string text) {
  for (std::int64_t* count : {&key.threads, &key.ranks_per_node}) {
    const std::size_t comma = text.rfind(", ");
    if (comma == std::string::npos) return;
    *count = leading_number(text.substr(comma + 2));
    text.erase(comma);
  }
  constexpr std::string_view joint = " and ";
  const std::size_t at = text.find(joint);
  if (at != std::string::npos) key.gpu_model = text.substr(0, at);
  key.cpu_model = text.substr(at == std::string::npos ? 0 : at + joint.size());
}

}  // namespace

std::vector<std::pair<std::string, std::string>> suite_settings(const PointKey& key) {
  std::vector<std::pair<std::string, std::string>> settings{
      {"case", key.case_name},
      {"sweep", key.sweep},
      {"size", to_text(key.size)},
      {"ranks", std::to_string(key.ranks)},
      {"partition", to_text(key.partition)},
      {"precision", key.precision},
      {"backend", key.backend},
      {"transport", key.transport},
      {"overlap", key.overlap == true ? "on" : "off"}};
  std::erase_if(settings, [&](const auto& setting) { return is_tuned(key, setting.first); });
  for (const auto& [name, value] : key.options) settings.emplace_back("set." + name, value);
  for (const auto& flag : key.flags)
    std::ranges::replace(settings.emplace_back(flag).first, '_', '-');
  return settings;
}

Metric metric_of(const PointKey& key) {
  Metric metric = metric_of_planned(describe_key(key));
  metric.gates = !key.flags.contains("profile") && !key.flags.contains("profiler");
  // No value has a comma, since the command line makes lists with them.
  for (const auto& [name, value] : suite_settings(key)) {
    metric.point += fmt::format("{}{}={}", metric.point.empty() ? "" : ",", name, value);
  }
  return metric;
}

Metric metric_of_planned(const std::string& attempt) {
  constexpr std::string_view joint = ") on ";
  const std::string key = attempt.substr(0, attempt.rfind(", slowdown "));
  const std::size_t at = key.find(joint);
  if (at == std::string::npos) return {.name = key, .unit = "s"};
  const auto has = [&](const char* flag) { return key.find(flag) < at; };
  return {.name = key.substr(0, at + 1),
          .hardware = key.substr(at + joint.size()),
          .unit = "s",
          .gates = !has(" profile=") && !has(" profiler=")};
}

std::optional<PointKey> key_of(const Metric& metric) {
  if (metric.point.empty()) return std::nullopt;
  Settings settings;
  for (const std::string& pair : split(metric.point, ',')) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string::npos) settings[pair.substr(0, equals)] = pair.substr(equals + 1);
  }
  PointKey key;
  visit_key(KeyReader{settings}, key);
  restore_source(key);
  for (const auto& [name, value] : settings) {
    std::string flag = name;
    std::ranges::replace(flag, '-', '_');
    (name.starts_with("set.") ? key.options[name.substr(4)] : key.flags[flag]) = value;
  }
  // A program's own name may hold the words at which the name and the hardware were parted.
  const std::string whole = metric.name + " on " + metric.hardware;
  const std::string opening = describe_settings(key) + " on ";
  read_hardware(key, whole.starts_with(opening) ? whole.substr(opening.size()) : metric.hardware);
  return key;
}

}  // namespace distbench
