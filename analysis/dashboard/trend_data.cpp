#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>
#include <limits>
#include <map>

#include "analysis/dashboard/site_data.hpp"
#include "analysis/gate/change_points.hpp"
#include "results/point_names.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

using ChangesBySeries = std::map<const HistorySeries*, std::vector<ChangePoint>>;

/// For a series that gates, the runs as the gate judged them.
std::vector<JudgedRun> judged_runs_of(const HistorySeries& series,
                                      const std::optional<Judge>& judge) {
  std::vector<JudgedRun> judged_runs;
  if (series.metric.gates) {
    if (judge) static_cast<void>(judge->judge(series, &judged_runs));
    return judged_runs;
  }
  for (const Sample* sample : series.samples) {
    if (sample->status == Status::ok && sample->run->revision->on_main)
      judged_runs.push_back({sample});
  }
  return judged_runs;
}

std::string unit_of_part(std::string_view name) {
  return name.starts_with(efficiency_part) ? "share" : name == ceiling_part ? "B/s" : "s";
}

Json parts_data(const History& history, const std::vector<JudgedRun>& judged_runs) {
  std::map<std::uint32_t, std::vector<double>> columns;
  for (std::size_t row = 0; row < judged_runs.size(); ++row) {
    for (const Part& part : judged_runs[row].sample->parts) {
      std::vector<double>& column = columns[part.name];
      // JSON has null for these.
      column.resize(judged_runs.size(), std::numeric_limits<double>::quiet_NaN());
      column[row] = rounded(part.value);
    }
  }
  Json parts = Json::array();
  for (const auto& [place, values] : columns) {
    const std::string& name = history.part_names()[place];
    parts.push_back({{"name", name}, {"unit", unit_of_part(name)}, {"values", values}});
  }
  return parts;
}

Json change_point_data(const ChangePoint& change) {
  Json data = change_data(change.series->metric, change.percent);
  data["commit"] = change.first_after->run->revision->place;
  data["worse"] = change.percent > 0;
  data["accepted"] = change.acceptance == nullptr ? "" : change.acceptance->reason;
  return data;
}

std::string line_label(const HistorySeries& series) {
  std::vector<std::string> words{series.runner, series.key ? series.key->backend : "",
                                 series.metric.hardware};
  std::erase(words, "");
  return words.empty() ? "all runs" : join(words, ", ");
}

Json line_data(const History& history, const HistorySeries& series,
               const std::vector<JudgedRun>& judged_runs, const std::vector<ChangePoint>& changes) {
  const Direction direction{series.metric.higher_is_better};
  Json commits = Json::array();
  Json values = Json::array();
  Json best = Json::array();
  Json worst = Json::array();
  Json verdicts = Json::array();
  Json past_floor = Json::array();
  for (const auto& [sample, verdict, band, percent] : judged_runs) {
    if (band && percent > floor_percent) past_floor.push_back(values.size());
    commits.push_back(sample->run->revision->place);
    values.push_back(rounded(sample->value));
    best.push_back(band ? Json(rounded(direction.value_of(band->level - band->better))) : Json());
    worst.push_back(band ? Json(rounded(direction.value_of(band->level + band->worse))) : Json());
    verdicts.push_back(series.metric.gates ? to_text(verdict) : "tracked");
  }
  Json marks = Json::array();
  for (const ChangePoint& change : changes) marks.push_back(change_point_data(change));
  const std::optional<Band>& band = judged_runs.back().band;
  return {{"id", series.id()},
          {"label", line_label(series)},
          {"runner", series.runner},
          {"rule",
           band ? fmt::format("The {} rule, over {}, flags {:.1f}% or more.", to_text(band->rule),
                              counted(static_cast<std::int64_t>(band->runs), "baseline run"),
                              direction.percent_of(band->worse))
           : series.metric.gates ? "It has no baseline yet."
                                 : "It is tracked, and never gates."},
          {"commits", std::move(commits)},
          {"values", std::move(values)},
          {"best", std::move(best)},
          {"worst", std::move(worst)},
          {"verdicts", std::move(verdicts)},
          {"pastFloor", std::move(past_floor)},
          {"changes", std::move(marks)},
          {"parts", parts_data(history, judged_runs)}};
}

}  // namespace

double rounded(double value) {
  std::array<char, 32> digits{};
  const char* end =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::scientific, 4).ptr;
  std::from_chars(digits.data(), end, value);
  return std::abs(value) < 1e-100 ? 0 : value;
}

std::string chart_title(const HistorySeries& series) {
  if (!series.key || method_words(*series.key).size() == 1) return series.metric.name;
  PointKey on_any_backend = *series.key;
  on_any_backend.backend.clear();
  return describe_settings(on_any_backend);
}

std::string chart_id(const HistorySeries& series) {
  return fingerprint(fmt::format("{}\n{}\n{}", series.metric.higher_is_better, series.metric.unit,
                                 chart_title(series)));
}

void write_trend_data(const History& history, const std::optional<GateCheck>& main,
                      const DataWriter& write) {
  Json commits = Json::array();
  for (const Revision& revision : history.main()) commits.push_back(commit_data(revision));
  write("commits", std::move(commits));

  std::optional<Judge> judge;
  std::map<std::string, Verdict> flagged;
  if (main) {
    judge.emplace(history, main->target, main->rule);
    // Regressions come first, and so outrank watches.
    for (const Judgement& judgement : main->judgements) {
      if (judgement.is_flagged())
        flagged.try_emplace(chart_id(*judgement.series), judgement.latest.verdict);
    }
  }
  ChangesBySeries changes;
  for (const ChangePoint& change : change_points(history)) changes[change.series].push_back(change);
  std::map<std::tuple<bool, std::string, std::string>, std::vector<const HistorySeries*>> charts;
  for (const HistorySeries& series : history.series()) {
    charts[{!series.metric.gates, chart_title(series), chart_id(series)}].push_back(&series);
  }

  Json list = Json::array();
  for (const auto& [key, members] : charts) {
    const auto& [tracked_only, title, id] = key;
    Json lines = Json::array();
    std::vector<std::string> labels;
    std::vector<std::string> names;
    for (const HistorySeries* series : members) {
      const std::vector<JudgedRun> judged_runs = judged_runs_of(*series, judge);
      if (judged_runs.empty()) continue;
      lines.push_back(line_data(history, *series, judged_runs, changes[series]));
      labels.push_back(fmt::format("{} {}", line_label(*series), series->id()));
      names.push_back(series->label());
    }
    if (lines.empty()) continue;
    const Metric& metric = members.front()->metric;
    write("chart-" + id, {{"unit", metric.unit},
                          {"higherIsBetter", metric.higher_is_better},
                          {"lines", std::move(lines)}});
    list.push_back({{"id", id},
                    {"title", shortened(title, 300)},
                    {"keywords", join(labels, " ")},
                    {"names", names},
                    {"verdict", flagged.contains(id) ? to_text(flagged.at(id)) : ""}});
  }
  write("charts", std::move(list));
}

}  // namespace distbench
