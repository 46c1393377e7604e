#include <fmt/format.h>

#include <algorithm>

#include "analysis/history/stored_key.hpp"
#include "analysis/importers/importers.hpp"
#include "analysis/scaling/paired_run.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// The point's median launch, with its regions, and what the pairs say.
Measurement paired_measurement(const PairedPoint& point, const std::vector<Run>& launches,
                               Run& run) {
  const Point& typical = median_point(point.new_points);
  const Run& launch = *std::ranges::find(launches, typical.launch_id, &Run::launch);
  Measurement measurement =
      *std::ranges::find(launch.measurements, metric_of(typical.key), &Measurement::metric);
  for (Part& part : measurement.parts) part = run.part(launch.part_names[part.name], part.value);
  if (point.change.ratio.interval)
    measurement.parts.push_back(
        run.part(paired_low_part, measurement.value / point.change.ratio.high()));
  measurement.parts.push_back(run.part(paired_part, measurement.value / point.change.ratio.value));
  measurement.note =
      trim(fmt::format("{} {}{}", measurement.note, paired_code, name_of(point.change.outcome)));
  return measurement;
}

}  // namespace

std::vector<ImportedRun> import_paired_runs(const Results& old_side, const Results& new_side,
                                            const std::string& old_commit) {
  const std::vector<Run> launches = runs_of(new_side);
  std::vector<ImportedRun> runs;
  for (const std::string& id : paired_run_ids(new_side)) {
    const PairedRun paired = judge_paired_run(old_side, new_side, id);
    if (paired.points.empty() || paired.points.front().key().source == Source::simulated) continue;
    const PairedPoint& first = paired.points.front();
    Run run{{.launch = id, .source = "distbench", .paired_with = old_commit}};
    if (old_commit.empty())
      run.paired_with = fact_of(old_side, first.old_points.front()->launch_id, commit_fact);
    if (run.paired_with.empty() || run.paired_with.ends_with(dirty_suffix)) {
      throw InputError(fmt::format("the old side's results record {}; give --paired-commit",
                                   run.paired_with.empty() ? "no commit" : "uncommitted edits"));
    }
    for (const PairedPoint& point : paired.points)
      run.measurements.push_back(paired_measurement(point, launches, run));
    runs.push_back(
        {.run = std::move(run),
         .recorded_commit = fact_of(new_side, first.new_points.front()->launch_id, commit_fact)});
  }
  if (runs.empty()) {
    throw InputError(
        "--paired and the results have no pair in common; give the two files that one "
        "distbench-run --versus wrote");
  }
  return runs;
}

}  // namespace distbench
