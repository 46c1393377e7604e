#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

#include "analysis/dashboard/site_data.hpp"
#include "results/point_names.hpp"
#include "results/series.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// A revision's place, and the injected slowdown, which never pools with a clean run.
using Occasion = std::pair<std::size_t, std::string_view>;
using SweepHistory = std::map<Occasion, Series>;

/// The series' label, less its layout.
std::string sweep_title(const PointKey& key, const std::string& runner) {
  return fmt::format("{} ({}) on {}, {}{}", describe_problem(key), join(method_words(key), ", "),
                     describe_hardware(key), counted(key.threads, "thread"),
                     runner.empty() ? "" : " [" + runner + "]");
}

void add_layout(SweepHistory& sweeps, const HistorySeries& series, const PointKey& key) {
  std::map<Occasion, std::vector<Estimate>> launches;
  for (const Sample* sample : series.samples) {
    if (is_reading(*sample) && sample->value > 0 &&
        sample->note->find(no_messages_code) == std::string::npos) {
      launches[{sample->run->revision->place, *sample->injected_slowdown}].push_back(
          {sample->value});
    }
  }
  for (const auto& [occasion, repeats] : launches) {
    sweeps[occasion].key = key;
    sweeps[occasion].others.push_back({.ranks = key.ranks, .seconds = pool(repeats)});
  }
}

/// Links hold it, so it never changes.
std::string sweep_key(const Origin& origin, std::string_view slowdown) {
  return fmt::format("{}{}{}{}",
                     origin.pull_request == 0 ? "" : fmt::format("{}-", origin.pull_request),
                     origin.commit, slowdown.empty() ? "" : "~", slowdown);
}

Json sweep_data(const Revision& revision, std::string_view slowdown, const Series& sweep) {
  Json points = Json::array();
  for (const SeriesPoint& point : sweep.points) {
    points.push_back({{"ranks", point.ranks},
                      {"seconds", rounded(point.seconds.value)},
                      {"efficiency", rounded(point.efficiency->value)}});
  }
  Json data{{"key", sweep_key(revision.origin, slowdown)},
            {"commit", commit_data(revision)},
            {"onMain", revision.on_main},
            {"mergeBase", revision.on_main ? "" : revision.origin.merge_base},
            {"points", std::move(points)}};
  if (!slowdown.empty()) data["slowdown"] = slowdown;
  return data;
}

Json curve_data(const History& history, const std::vector<const HistorySeries*>& layouts) {
  SweepHistory sweeps;
  for (const HistorySeries* series : layouts) add_layout(sweeps, *series, *series->key);
  Json data = Json::array();
  for (auto& [occasion, sweep] : sweeps) {
    const auto& [place, slowdown] = occasion;
    choose_fastest(sweep);
    if (sweep.scales()) data.push_back(sweep_data(history.revisions()[place], slowdown, sweep));
  }
  return data;
}

}  // namespace

void write_scaling_data(const History& history, const DataWriter& write) {
  std::map<std::string, std::vector<const HistorySeries*>> layouts_by_title;
  for (const HistorySeries& series : history.series()) {
    if (!series.metric.gates || !series.key || series.key->ranks < 1) continue;
    layouts_by_title[sweep_title(*series.key, series.runner)].push_back(&series);
  }
  Json list = Json::array();
  // One curve at a time, since a SeriesPoint is many times the size of its samples.
  for (const auto& [title, layouts] : layouts_by_title) {
    Json sweeps = curve_data(history, layouts);
    if (sweeps.empty()) continue;
    write("curve-" + fingerprint(title), std::move(sweeps));
    list.push_back({{"id", fingerprint(title)}, {"title", title}});
  }
  write("curves", std::move(list));
}

}  // namespace distbench
