#include "analysis/scaling/labels.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "results/point_names.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// Named words about a series, in the order that they are read.
using Facets = std::vector<std::pair<std::string, std::string>>;

Facets facets_of(const Point& point) {
  const PointKey& key = point.key;
  Facets facets{{"sweep", key.sweep == "none" ? "" : key.sweep}, {"precision", key.precision}};
  for (const auto& [name, value] : key.options) {
    facets.emplace_back(key.case_name + " " + name, fmt::format("{}={}", name, value));
  }
  const Facets rest{
      // Each case and sweep has a size of its own, which then adds nothing.
      {fmt::format("size {} {}", key.case_name, key.sweep), to_text(key.size)},
      {"backend", key.backend},
      {"transport", key.transport},
      {"overlap", describe_overlap(key)},
      {"threads", counted(key.threads, "thread")},
      {"flags", to_text(key.flags)},
      {"slowdown", point.injected_slowdown.empty() ? "" : "slowdown " + point.injected_slowdown},
      {"gpu", key.gpu_model},
      {"cpu " + key.gpu_model, key.cpu_model}};
  facets.insert(facets.end(), rest.begin(), rest.end());
  return facets;
}

std::string origin_of(const Series& series, const Results& results) {
  if (series.is_table()) return series.file;
  const Point& point = *series.measured.front().point;
  if (!point.injected_slowdown.empty()) return "launch " + point.launch_id;
  const std::string commit = fact_of(results, point.launch_id, "commit");
  return fmt::format("{}{}build {}", commit.substr(0, 8), commit.empty() ? "" : " ",
                     build_of(point, results).substr(0, 8));
}

void tell_apart(std::vector<Series>& all_series, std::string Series::*name,
                const Results& results) {
  std::map<std::string, int> uses;
  for (const Series& series : all_series) ++uses[series.*name];
  for (Series& series : all_series) {
    if (uses[series.*name] > 1) series.*name += ", " + origin_of(series, results);
  }
}

}  // namespace

void label_series(std::vector<Series>& all_series, const Results& results) {
  std::map<std::string, std::set<std::string>> values;
  for (const Series& series : all_series) {
    if (series.is_table()) continue;
    for (const auto& [name, value] : facets_of(*series.measured.front().point))
      values[name].insert(value);
  }
  int number = 0;
  for (Series& series : all_series) {
    series.number = ++number;
    if (series.is_table()) {
      series.label = series.key.case_name;
      continue;
    }
    std::vector<std::string> words{series.key.case_name};
    for (const auto& [name, value] : facets_of(*series.measured.front().point)) {
      if (values[name].size() > 1 && !value.empty()) words.push_back(value);
    }
    series.label = join(words, ", ");
  }
  tell_apart(all_series, &Series::label, results);
  tell_apart(all_series, &Series::title, results);
}

}  // namespace distbench
