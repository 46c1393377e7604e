#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/cli/history_commands.hpp"
#include "analysis/cli/run_origins.hpp"
#include "analysis/history/git.hpp"
#include "analysis/history/history_folder.hpp"
#include "analysis/importers/importers.hpp"
#include "storage/atomic_file.hpp"
#include "storage/store.hpp"
#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

/// With the words that Buildkite and GitHub use, so that a job can pass on its own.
RunStatus parse_run_status(const std::string& text) {
  const std::map<std::string, RunStatus> other_words{
      {"", RunStatus::passed},         {"pass", RunStatus::passed},
      {"ok", RunStatus::passed},       {"success", RunStatus::passed},
      {"fail", RunStatus::failed},     {"failure", RunStatus::failed},
      {"canceled", RunStatus::failed}, {"cancelled", RunStatus::failed}};
  const std::string word = lower_case(trim(text));
  if (const auto status = run_status_named(word)) return *status;
  if (other_words.contains(word)) return other_words.at(word);
  throw InputError(fmt::format("--status {} is unknown; {}", text,
                               suggest(word, {"passed", "failed", "running"})));
}

std::string place_of_run(const RunFacts& run) {
  return describe_origin(run.origin) + (run.runner.empty() ? "" : " on " + run.runner);
}

std::string contents_of_run(const Run& run) {
  if (run.source.empty()) return fmt::format("the status {}", to_text(run.status));
  const auto count = [&](Status status) {
    return std::ranges::count(run.measurements, status, &Measurement::status);
  };
  std::vector<std::string> parts{counted(count(Status::ok), "value")};
  for (const Status status : {Status::wrong, Status::failed, Status::skipped, Status::missing}) {
    if (count(status) > 0) parts.push_back(fmt::format("{} {}", count(status), to_text(status)));
  }
  const auto negative =
      std::ranges::count_if(run.measurements, [](const auto& one) { return one.value < 0; });
  if (negative > 0) parts.push_back(fmt::format("{} negative, which cannot gate", negative));
  if (!run.paired_with.empty()) parts.push_back("paired with " + short_commit(run.paired_with));
  if (run.profiled) parts.emplace_back("profiled, so tracked only");
  if (run.status != RunStatus::passed) parts.emplace_back(to_text(run.status));
  return fmt::format("launch {} ({})", run.launch, join(parts, ", "));
}

ImportedRun status_alone() { return {Run{{.launch = "status-" + unique_suffix()}}}; }

bool has_own_origin(const ImportedRun& imported) { return !imported.run.origin.commit.empty(); }

/// Returns what the user should know of it.
std::string stamp_runs(std::vector<ImportedRun>& runs, const HistoryRequest& request,
                       RunStatus status) {
  RunOrigins origins(request.origin);
  std::int64_t now = microseconds_now();
  for (ImportedRun& imported : runs) {
    Run& run = imported.run;
    if (request.runner) run.runner = trim(*request.runner);
    if (has_own_origin(imported)) {
      if (parse_pull_request(
              request.origin.pull_request.empty() ? "none" : request.origin.pull_request) != 0 ||
          status != RunStatus::passed) {
        throw InputError(fmt::format("{} is a whole history of main; leave out --pr and --status",
                                     imported.file));
      }
      continue;
    }
    // One that is there already keeps its place, whatever it was built from.
    if (imported.is_identified && history_has_launch(request.history, run.launch))
      imported.recorded_commit.clear();
    run.origin = origins.of(imported);
    run.time = time_text(now++);
    if (status != RunStatus::passed) run.status = status;
    if (!imported.is_identified) {
      run.launch = fingerprint(fmt::format("{}\n{}\n{}\n{}", run.launch, run.origin.commit,
                                           run.origin.pull_request, run.runner));
    }
  }
  std::string text;
  for (const std::string& note : origins.notes()) text += printable(note) + "\n";
  return text;
}

std::vector<ImportedRun> runs_in_files(const HistoryRequest& request) {
  if (request.paired_results.empty()) {
    return import_runs(
        request.files, request.checksum, request.encoding,
        [&](const std::string& launch) { return history_has_launch(request.history, launch); });
  }
  if (request.files.empty()) throw InputError("--paired needs the new side's results too");
  std::vector<ImportedRun> runs = import_paired_runs(
      read_stores({request.paired_results}, request.checksum),
      read_stores(request.files, request.checksum),
      git_commit_named(request.paired_commit).value_or(trim(request.paired_commit)));
  for (ImportedRun& imported : runs) imported.file = request.files.front().string();
  return runs;
}

}  // namespace

std::string run_ingest(const HistoryRequest& request) {
  const RunStatus status = parse_run_status(request.status);
  if (request.files.empty() && request.status.empty()) {
    throw InputError(
        "ingest needs the history's folder and then a file of results; or, for a run with no "
        "results, --status running or failed");
  }
  // Every file is read before any is added, so that a bad one changes nothing.
  std::vector<ImportedRun> runs = runs_in_files(request);
  remove_drafts_from_history(request.history);
  if (request.files.empty()) runs.push_back(status_alone());
  std::string text = stamp_runs(runs, request, status);
  bool added_any = false;
  std::map<std::string, std::pair<std::int64_t, std::int64_t>> added_and_known;
  for (const ImportedRun& imported : runs) {
    const Run& run = imported.run;
    const std::optional<RunFacts> known = add_to_history(request.history, run);
    added_any = added_any || !known;
    if (run.source.starts_with(action_source)) {
      auto& [added, old] = added_and_known[imported.file];
      ++(known ? old : added);
    } else {
      text += printable(known ? fmt::format("Already there: launch {}, as {}.", run.launch,
                                            place_of_run(*known))
                              : fmt::format("Added {}, as {}.", contents_of_run(run),
                                            place_of_run(run))) +
              "\n";
    }
  }
  for (const auto& [file, counts] : added_and_known) {
    text += printable(
                fmt::format("Added {} from {}, as main, each at its own commit; {} already there.",
                            counted(counts.first, "run"), file, counts.second)) +
            "\n";
  }
  if (added_any || status == RunStatus::passed) return text;
  // A job that failed may have left only an earlier job's file.
  HistoryRequest bare = request;
  bare.files.clear();
  bare.paired_results.clear();
  return text + run_ingest(bare);
}

}  // namespace distbench
