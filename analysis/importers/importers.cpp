#include "analysis/importers/importers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/history/run_file.hpp"
#include "analysis/input/inputs.hpp"
#include "analysis/profiles/profiles.hpp"
#include "storage/store.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"
#include "text/text_file.hpp"

namespace distbench {
namespace {

/// Years of github-action-benchmark's history fit in this.
constexpr std::uintmax_t max_imported_bytes = 256'000'000;
constexpr std::size_t tracked_per_profile = 15;
constexpr const char* importable =
    "ingest reads distbench's results, github-action-benchmark's data.js, the JSON of Google "
    "Benchmark, nvbench and pytest-benchmark, benchmark_results.json and profilers' CSV";

void add_longest(Run& run, const Totals& totals, std::string_view prefix) {
  std::vector<std::pair<std::string, Total>> longest(totals.begin(), totals.end());
  std::ranges::stable_sort(longest, std::greater(),
                           [](const auto& entry) { return entry.second.seconds; });
  longest.resize(std::min(longest.size(), tracked_per_profile));
  for (const auto& [name, summed] : longest) {
    if (summed.calls <= 0) continue;
    run.measurements.push_back(
        {.metric = {.name = fmt::format("{}{}", prefix, name), .unit = "s", .gates = false},
         .value = summed.seconds / summed.calls,
         .parts = {run.part("total time", summed.seconds)}});
  }
}

/// Another history's record of a run. Whoever ingests it says where it is from.
ImportedRun without_origin(Run run) {
  run.origin = {};
  run.time.clear();
  return {std::move(run)};
}

}  // namespace

std::string launch_id_for(const Run& run, const std::string& salt) {
  // Not the file's text, whose format may change.
  std::string text = salt;
  for (const Measurement& measurement : run.measurements) {
    text += fmt::format("\n{}\t{:a}", measurement.metric.name, measurement.value);
  }
  return fingerprint(text);
}

Run run_of(const Profile& profile) {
  Run run{{.source = profile_source, .profiled = true}};
  add_longest(run, profile.kernels, kernel_part);
  add_longest(run, profile.gpu_ranges.empty() ? profile.ranges : profile.gpu_ranges,
              profile.gpu_ranges.empty() ? "range " : "GPU range ");
  run.launch = launch_id_for(run, profile_source);
  return run;
}

std::vector<ImportedRun> import_runs(const std::vector<std::filesystem::path>& files,
                                     Checksum checksum, const std::string& encoding,
                                     const HasLaunch& has_launch) {
  std::vector<ImportedRun> runs;
  std::vector<std::filesystem::path> stores;
  std::vector<std::filesystem::path> captures;
  for (const std::filesystem::path& file : distinct_files(files)) {
    if (is_for_the_store(file)) {
      stores.push_back(file);
      continue;
    }
    const std::string text = read_unicode_file(file, importable, max_imported_bytes, encoding);
    if (!is_run_file(text) && !is_benchmark_json(text)) {
      captures.push_back(file);
      continue;
    }
    try {
      for (ImportedRun& imported : is_run_file(text) ? std::vector{without_origin(parse_run(text))}
                                                     : parse_benchmark_json(text, has_launch)) {
        runs.emplace_back(std::move(imported)).file = file.string();
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} {}", file.string(), error.what()));
    }
  }
  const Results results = read_stores(stores, checksum);
  std::vector<Run> launches = runs_of(results);
  if (launches.empty() && !results.points.empty()) {
    throw InputError(
        fmt::format("{} holds only simulated points, and a history is of measured ones",
                    stores.front().string()));
  }
  if (!stores.empty() && launches.empty()) {
    throw InputError(fmt::format("{} holds no points", stores.front().string()));
  }
  for (Run& run : launches) {
    std::string commit = fact_of(results, run.launch, commit_fact);
    runs.push_back({.run = std::move(run),
                    .file = stores.front().string(),
                    .recorded_commit = std::move(commit)});
  }
  if (captures.empty()) return runs;
  try {
    // The ranks' captures are one launch.
    runs.push_back({.run = run_of(read_profiles(captures, checksum, encoding).front()),
                    .file = captures.front().string()});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}. It was taken for a profile; {}", error.what(), importable));
  }
  if (runs.back().run.measurements.empty())
    throw InputError(fmt::format("{} gives no value: nothing in it was called", runs.back().file));
  return runs;
}

}  // namespace distbench
