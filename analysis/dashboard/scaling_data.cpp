#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

#include "analysis/dashboard/site_data.hpp"
#include "results/point_names.hpp"
#include "results/series.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// One sweep at each revision, by its place.
using SweepHistory = std::map<std::size_t, Series>;

/// The series' label, less its layout.
std::string sweep_title(const PointKey& key, const std::string& runner) {
  return fmt::format("{} ({}) on {}, {}{}", describe_problem(key), join(method_words(key), ", "),
                     describe_hardware(key), counted(key.threads, "thread"),
                     runner.empty() ? "" : " [" + runner + "]");
}

void add_layout(SweepHistory& sweeps, const HistorySeries& series, const PointKey& key) {
  std::map<std::size_t, std::vector<Estimate>> launches;
  for (const Sample* sample : series.samples) {
    if (is_reading(*sample) && sample->value > 0 &&
        sample->note->find(no_messages_code) == std::string::npos) {
      launches[sample->run->revision->place].push_back({sample->value});
    }
  }
  for (const auto& [place, repeats] : launches) {
    sweeps[place].key = key;
    sweeps[place].others.push_back({.ranks = key.ranks, .seconds = pool(repeats)});
  }
}

Json sweep_data(const Revision& revision, const Series& sweep) {
  Json points = Json::array();
  for (const SeriesPoint& point : sweep.points) {
    points.push_back({{"ranks", point.ranks},
                      {"seconds", rounded(point.seconds.value)},
                      {"efficiency", rounded(point.efficiency->value)}});
  }
  const Origin& origin = revision.origin;
  return {
      {"key", origin.pull_request == 0 ? origin.commit
                                       : fmt::format("{}-{}", origin.pull_request, origin.commit)},
      {"commit", commit_data(revision)},
      {"onMain", revision.on_main},
      {"mergeBase", revision.on_main ? "" : origin.merge_base},
      {"points", std::move(points)}};
}

Json curve_data(const History& history, const std::vector<const HistorySeries*>& layouts) {
  SweepHistory sweeps;
  for (const HistorySeries* series : layouts) add_layout(sweeps, *series, *series->key);
  Json data = Json::array();
  for (auto& [place, sweep] : sweeps) {
    choose_fastest(sweep);
    if (sweep.scales()) data.push_back(sweep_data(history.revisions()[place], sweep));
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
