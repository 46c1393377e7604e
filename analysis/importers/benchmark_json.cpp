#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/history/history.hpp"
#include "analysis/history/origin.hpp"
#include "analysis/importers/importers.hpp"
#include "analysis/importers/json_input.hpp"
#include "analysis/importers/metric_units.hpp"
#include "results/statistics.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

using Node = nlohmann::json;

/// A time or a rate of zero was not measured. A count of zero was.
Measurement imported_measurement(const std::string& name, const MetricUnit& unit,
                                 bool higher_is_better, std::optional<double> value) {
  Measurement measurement{
      .metric = {.name = name, .unit = unit.name, .higher_is_better = higher_is_better}};
  if (!value || !std::isfinite(*value * unit.factor) || (*value <= 0 && unit.higher_is_better)) {
    measurement.status = Status::skipped;
    measurement.note = "it has no value";
  } else {
    measurement.value = *value * unit.factor;
  }
  return measurement;
}

/// A launch has one value for a metric: the median of its repeats, unless one of them failed.
void pool_repeats(Run& run) {
  std::vector<Measurement> pooled;
  std::vector<std::vector<double>> values;
  std::map<std::tuple<std::string, std::string, std::string>, std::size_t> places;
  std::map<std::string, std::set<std::string>> units;
  for (const Measurement& repeat : run.measurements) {
    const Metric& metric = repeat.metric;
    const auto [entry, added] =
        places.try_emplace({metric.name, metric.hardware, metric.unit}, pooled.size());
    if (added) pooled.push_back(repeat);
    values.resize(pooled.size());
    units[metric.name].insert(metric.unit);
    Measurement& kept = pooled[entry->second];
    if (repeat.status == Status::failed || kept.status == Status::skipped) kept = repeat;
    if (repeat.status == Status::ok) values[entry->second].push_back(repeat.value);
  }
  for (std::size_t place = 0; place < pooled.size(); ++place) {
    Metric& metric = pooled[place].metric;
    if (pooled[place].status == Status::ok) pooled[place].value = median(values[place]);
    if (units[metric.name].size() > 1) metric.name += fmt::format(" ({})", metric.unit);
  }
  run.measurements = std::move(pooled);
}

/// `date` is the file's own, if it has one.
ImportedRun single_launch(Run run, const std::string& date) {
  if (run.measurements.empty()) throw InputError("holds no benchmark");
  pool_repeats(run);
  run.launch = launch_id_for(run, run.source + date);
  return {std::move(run), !date.empty()};
}

/// One of github-action-benchmark's results. `tool` is empty if there is none to ask.
Measurement action_measurement(const Node& bench, const std::string& prefix,
                               const std::string& tool) {
  const std::string name = name_in(bench);
  const MetricUnit unit = normalise_unit(text_in(bench, "unit"));
  const std::optional<double> value = number_in(bench, "value", name);
  const bool by_tool = tool == "customBiggerIsBetter" || tool == "pytest" || tool == "benchmarkjs";
  if (tool.empty() && !unit.higher_is_better && !unit.name.starts_with('B')) {
    throw InputError(fmt::format(
        "gives {} in \"{}\", which does not say which way is better; use a unit of time, rate or "
        "size, or ingest the data.js that it goes into",
        name, unit.name));
  }
  Measurement measurement = imported_measurement(
      prefix + name, unit,
      tool.starts_with("custom") ? by_tool : unit.higher_is_better.value_or(by_tool), value);
  measurement.metric.hardware = cpu_model_in(text_in(bench, "extra"));
  return measurement;
}

/// `order` parts entries of one date.
Run action_run(const Node& entry, const std::string& suite, std::int64_t order) {
  Run run{{.source = fmt::format("{}{}", action_source, suite)}};
  const Node& commit = member(entry, "commit");
  run.origin = {.commit = text_in(commit, "id"),
                .branch = "main",
                .message = split(text_in(commit, "message"), '\n').at(0)};
  const double milliseconds = number_in(entry, "date", suite).value_or(-1);
  if (run.origin.commit.empty() || milliseconds < 0 || milliseconds > 2e14 ||
      !member(entry, "benches").is_array()) {
    throw InputError(fmt::format("lacks the commit, the date or the benches of entry {} of {}",
                                 order + 1, suite));
  }
  run.time = time_text(std::llround(milliseconds) * 1000 + order);
  const std::string tool = text_in(entry, "tool");
  std::set<std::string> models;
  for (const Node& bench : entry["benches"]) {
    run.measurements.push_back(action_measurement(bench, suite + ": ", tool));
    models.insert(run.measurements.back().metric.hardware);
  }
  models.erase("");
  // An entry is one job, on one machine.
  for (Measurement& measurement : run.measurements) {
    if (models.size() == 1) measurement.metric.hardware = *models.begin();
  }
  pool_repeats(run);
  run.launch =
      launch_id_for(run, fmt::format("{}\n{}\n{:.0f}", suite, run.origin.commit, milliseconds));
  return run;
}

std::vector<ImportedRun> action_history(const Node& data) {
  std::vector<ImportedRun> runs;
  const std::string repository = web_address_of(text_in(data, "repoUrl"));
  for (const auto& suite : data["entries"].items()) {
    if (!suite.value().is_array()) throw InputError(fmt::format("has no list for {}", suite.key()));
    std::int64_t order = 0;
    for (const Node& entry : suite.value()) {
      runs.push_back({action_run(entry, suite.key(), order++)});
      runs.back().run.origin.repository = repository;
    }
  }
  if (runs.empty()) throw InputError("holds no benchmark");
  return runs;
}

ImportedRun action_results(const Node& benches) {
  Run run{{.source = "custom"}};
  for (const Node& bench : benches) run.measurements.push_back(action_measurement(bench, "", ""));
  return single_launch(std::move(run), "");
}

/// The benchmark of a row, and which aggregate the row is, if it is one.
std::pair<std::string, std::string> google_row_kind(const Node& row) {
  const std::string name = name_in(row);
  const std::string kind = text_in(row, "run_type");
  if (kind == "iteration") return {name, ""};
  const std::size_t mark = name.rfind('_');
  const std::string ending = mark == std::string::npos ? "" : name.substr(mark + 1);
  // Old versions mark an aggregate by its name alone.
  const std::set<std::string> aggregates{"mean", "median", "stddev", "BigO", "RMS"};
  if (kind.empty() && !aggregates.contains(ending)) return {name, ""};
  return {name.substr(0, mark), ending.empty() ? kind : ending};
}

Measurement google_measurement(const Node& row, const std::string& name) {
  const std::string given_unit = text_in(row, "time_unit");
  const MetricUnit unit = normalise_unit(given_unit.empty() ? "ns" : given_unit);
  if (unit.name != "s") {
    throw InputError(fmt::format("gives {} in \"{}\", which is not a time", name, given_unit));
  }
  Measurement measurement =
      imported_measurement(name, unit, false, number_in(row, "real_time", name));
  if (member(row, "error_occurred") == true) {
    return {.metric = measurement.metric,
            .status = Status::failed,
            .note = text_in(row, "error_message")};
  }
  if (member(row, "skipped") == true) {
    return {.metric = measurement.metric,
            .status = Status::skipped,
            .note = text_in(row, "skip_message")};
  }
  return measurement;
}

ImportedRun google_benchmark(const Node& data) {
  std::map<std::string, std::set<std::string>> kinds;
  for (const Node& row : data["benchmarks"]) {
    const auto [name, aggregate] = google_row_kind(row);
    kinds[name].insert(aggregate);
  }
  Run run{{.source = "google-benchmark"}};
  for (const Node& row : data["benchmarks"]) {
    const auto [name, aggregate] = google_row_kind(row);
    const std::set<std::string>& known = kinds[name];
    const char* best = known.contains("") ? "" : known.contains("median") ? "median" : "mean";
    if (aggregate == best) run.measurements.push_back(google_measurement(row, name));
  }
  return single_launch(std::move(run), text_in(member(data, "context"), "date"));
}

/// Its benchmarks add to the file unless told to clear it, so only a name's latest results count.
ImportedRun oceananigans_results(const Node& results) {
  std::vector<std::pair<Measurement, std::string>> dated;
  std::map<std::pair<std::string, std::string>, std::string> latest;
  for (const Node& result : results) {
    const std::string group = text_in(result, "group");
    const std::string name = (group.empty() ? "" : group + ": ") + name_in(result);
    const Node& metadata = member(result, "metadata");
    const std::string gpu = text_in(metadata, "gpu_name");
    auto& [measurement, date] =
        dated.emplace_back(imported_measurement(name, normalise_unit("s"), false,
                                                number_in(result, "time_per_step_seconds", name)),
                           text_in(metadata, "timestamp"));
    measurement.metric.hardware = gpu.empty() ? text_in(metadata, "cpu_model") : gpu;
    std::string& known = latest[{name, measurement.metric.hardware}];
    known = std::max(known, date);
  }
  Run run{{.source = "benchmark_results"}};
  std::string dates;
  for (const auto& [measurement, date] : dated) {
    if (date != latest.at({measurement.metric.name, measurement.metric.hardware})) continue;
    run.measurements.push_back(measurement);
    dates += date;
  }
  return single_launch(std::move(run), dates);
}

}  // namespace

bool is_benchmark_json(std::string_view text) { return json_start(text).has_value(); }

std::vector<ImportedRun> parse_benchmark_json(std::string_view text) {
  const Node data = parse_lenient_json(text);
  const auto any_has = [&](const char* key) {
    return data.is_array() &&
           std::ranges::any_of(data, [&](const Node& item) { return item.contains(key); });
  };
  if (member(data, "entries").is_object()) return action_history(data);
  if (member(data, "benchmarks").is_array() && !data.contains("machine_info")) {
    return {google_benchmark(data)};
  }
  if (any_has("time_per_step_seconds")) return {oceananigans_results(data)};
  if (any_has("value")) return {action_results(data)};
  if (data.empty()) throw InputError("holds no benchmark");
  throw InputError(
      data.contains("points")
          ? "is an export; ingest the results file that it came from"
          : "is JSON, but not github-action-benchmark's, Google Benchmark's, or a list of results "
            "with name and time_per_step_seconds");
}

}  // namespace distbench
