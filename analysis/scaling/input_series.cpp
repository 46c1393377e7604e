#include "analysis/scaling/input_series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "results/point_names.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// Named words about a series, in the order that they are read.
using Facets = std::vector<std::pair<std::string, std::string>>;

Facets facets_of(const Point& point) {
  const PointKey key = as_planned(point.key);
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
  const std::string commit = fact_of(results, point.launch_id, commit_fact);
  return fmt::format("{}{}build {}", commit.substr(0, 8), commit.empty() ? "" : " ",
                     build_of(point, results).substr(0, 8));
}

void tell_apart(std::vector<Series>& all_series, std::string Series::*name,
                const Results& results) {
  const auto arguments_of = [&](const Series& series) {
    return series.is_table()
               ? ""
               : fact_of(results, series.measured.front().point->launch_id, arguments_fact);
  };
  std::map<std::string, std::set<std::string>> arguments;
  for (const Series& series : all_series) arguments[series.*name].insert(arguments_of(series));
  std::map<std::string, int> uses;
  for (Series& series : all_series) {
    if (arguments[series.*name].size() > 1) {
      series.*name +=
          arguments_of(series).empty() ? ", with no arguments" : ", with " + arguments_of(series);
    }
    ++uses[series.*name];
  }
  for (Series& series : all_series) {
    if (uses[series.*name] > 1) series.*name += ", " + origin_of(series, results);
  }
}

/// Numbers them, and labels each by what it does not share with the others. Those with one title
/// have their arguments, builds or files added to it.
void label_series(std::vector<Series>& all_series, const Results& results) {
  std::map<std::string, std::set<std::string>> values;
  for (const Series& series : all_series) {
    if (series.is_table()) continue;
    for (const auto& [name, value] : facets_of(*series.measured.front().point))
      values[name].insert(value);
  }
  // A key may leave out an option's default, which is then a value of its own.
  for (const Series& series : all_series) {
    for (auto& [name, seen] : values) {
      const std::string opening = series.key.case_name + " ";
      if (series.key.is_a_case() && name.starts_with(opening) &&
          !series.key.options.contains(name.substr(opening.size()))) {
        seen.insert("");
      }
    }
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

/// Its file, settings, flags and the parts of its identifiers, each with the mark after it. Other
/// words stay together, since "100" and "with" mean nothing alone.
std::vector<std::string> pieces_of(const std::string& label) {
  std::vector<std::string> pieces;
  bool ends_piece = true;
  for (const std::string& word : split(label, ' ')) {
    if (ends_piece || word.starts_with('-') || word.find('=') != std::string::npos)
      pieces.emplace_back();
    for (const char letter : word + ' ') {
      pieces.back() += letter;
      if (letter == '_') pieces.emplace_back();
    }
    const std::size_t dot = word.rfind('.');
    const bool is_file =
        dot != std::string::npos && std::islower(static_cast<unsigned char>(word[dot + 1])) != 0;
    ends_piece = is_file || word.ends_with(',');
  }
  return pieces;
}

/// Long labels lose the pieces that all of them have, unless that would make two alike.
void shorten_legends(std::vector<Series>& all_series) {
  constexpr std::size_t short_label = 40;
  std::map<std::string, std::size_t> uses;
  std::size_t longest = 0;
  for (Series& series : all_series) {
    series.legend = series.label;
    longest = std::max(longest, series.label.size());
    const std::vector<std::string> pieces = pieces_of(series.label);
    for (const std::string& piece : std::set(pieces.begin(), pieces.end())) ++uses[piece];
  }
  std::vector<std::string> legends;
  for (const Series& series : all_series) {
    std::vector<std::string> pieces = pieces_of(series.label);
    std::erase_if(pieces,
                  [&](const std::string& piece) { return uses[piece] == all_series.size(); });
    const std::string legend = join(pieces, "");
    legends.push_back(legend.substr(0, legend.find_last_not_of(" _,") + 1));
  }
  const std::set distinct(legends.begin(), legends.end());
  if (longest <= short_label || distinct.size() < legends.size() || distinct.contains("")) return;
  for (Series& series : all_series) series.legend = legends[series.number - 1];
}

/// Each is NUMBER=TEXT, or a text for the series after the last one labelled.
void apply_labels(std::vector<Series>& all_series, const std::vector<std::string>& labels) {
  std::size_t number = 0;
  for (const std::string& given : labels) {
    const std::size_t mark = given.find_first_not_of("0123456789");
    const bool is_numbered = mark > 0 && mark < 10 && given[mark] == '=';
    number = is_numbered ? std::stoul(given) : number + 1;
    const std::string text = trim(given.substr(is_numbered ? mark + 1 : 0));
    if (text.empty()) throw InputError(fmt::format("--label '{}' has no text", given));
    if (number < 1 || number > all_series.size()) {
      throw InputError(
          fmt::format("--label '{}' is for series {}, but they are numbered from 1 to {}", given,
                      number, all_series.size()));
    }
    Series& series = all_series[number - 1];
    series.label = series.legend = text;
    series.is_labelled = true;
  }
}

}  // namespace

std::vector<Series> series_of(const Inputs& inputs) {
  std::vector<Series> all = series_of(inputs.results);
  for (const ForeignTable& table : inputs.tables) all.push_back(series_of(table));
  label_series(all, inputs.results);
  shorten_legends(all);
  apply_labels(all, inputs.labels);
  return all;
}

}  // namespace distbench
