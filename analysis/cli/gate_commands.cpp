#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <set>

#include "analysis/cli/commands.hpp"
#include "analysis/cli/history_commands.hpp"
#include "analysis/dashboard/site.hpp"
#include "analysis/gate/explanation.hpp"
#include "analysis/gate/gate_json.hpp"
#include "analysis/gate/gate_report.hpp"
#include "analysis/gate/rerun_suite.hpp"
#include "analysis/history/history_folder.hpp"
#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

CheckOptions check_options(const HistoryRequest& request) {
  const std::string rule = choice_of("--rule", request.rule, {"robust", "sigma", "fixed"});
  if (request.sigmas && rule != "sigma") throw InputError("--sigmas is for --rule sigma; add that");
  const double sigmas = request.sigmas.value_or(2);
  if (!std::isfinite(sigmas) || sigmas <= 0)
    throw InputError("--sigmas needs a positive number, such as 3");
  return {rule == "robust"  ? RuleKind::robust
          : rule == "sigma" ? RuleKind::sigma
                            : RuleKind::fixed,
          sigmas, request.runner};
}

void require_runner(const History& history, const std::string& runner) {
  std::set<std::string> runners;
  for (const Revision& revision : history.revisions()) {
    for (const StoredRun* run : revision.runs) runners.insert(run->runner);
  }
  if (runners.contains(runner)) return;
  runners.erase("");
  throw InputError(fmt::format("--runner {} has no run in the history; {}", runner,
                               runners.empty()
                                   ? "no run names its runner"
                                   : suggest(runner, {runners.begin(), runners.end()})));
}

GateCheck check_of(const History& history, const HistoryRequest& request) {
  const std::string& typed = request.origin.pull_request;
  const TargetChoice choice{typed.empty() ? 0 : parse_pull_request(typed), request.origin.commit,
                            request.baseline};
  if (request.runner) require_runner(history, *request.runner);
  return run_check(history, choose_target(history, choice), check_options(request));
}

/// An empty one is written too, so that no stale suite is run.
void write_suite(const char* flag, const std::filesystem::path& file, const std::string& suite) {
  std::ofstream stream(file, std::ios::binary);
  stream << suite;
  stream.close();
  if (!stream) {
    throw InputError(
        fmt::format("{} {} cannot be written: {}", flag, file.string(), std::strerror(errno)));
  }
}

std::string write_paired_suite(const GateCheck& check, const std::filesystem::path& file) {
  const PairedSuite suite = paired_suite(check);
  write_suite("--paired-suite", file, suite.text);
  if (suite.text.empty())
    return fmt::format("No point waits for a paired run, so {} is empty.", file.string());
  return fmt::format("To settle what is suspect, run {} with distbench-run --versus a build of {}.",
                     file.string(), short_commit(suite.commit));
}

std::string write_rerun_suite(const GateCheck& check, const std::filesystem::path& file) {
  const std::string suite = rerun_suite(check);
  write_suite("--rerun-suite", file, suite);
  if (!suite.empty())
    return fmt::format("To rerun what is to be watched: distbench --suite {}", file.string());
  return fmt::format("None of distbench's own points is to be watched, so {} is empty.",
                     file.string());
}

/// Later checks pass over a failed run, and would pass over its acceptance too.
std::string launch_to_accept(const Judgement& judgement) {
  if (judgement.latest.sample->run->sound) return judgement.latest.sample->run->launch;
  const auto sound = std::find_if(judgement.present.rbegin(), judgement.present.rend(),
                                  [](const Sample* sample) { return sample->run->sound; });
  return (sound == judgement.present.rend() ? judgement.latest.sample : *sound)->run->launch;
}

/// Something that `accept` can settle.
struct Complaint {
  const HistorySeries* series = nullptr;
  /// Null if the series vanished.
  const Judgement* judgement = nullptr;
};

std::vector<Complaint> complaints_named(const GateCheck& check, const std::string& name) {
  std::vector<Complaint> open;
  for (const Judgement& judgement : check.judgements) {
    if (judgement.is_flagged()) open.push_back({judgement.series, &judgement});
  }
  for (const Failure& failure : check.failures) {
    if (failure.is_acceptable()) open.push_back({failure.series});
  }
  const auto is_named = [&](const HistorySeries& series) {
    return series.id() == name || series.label() == name || series.metric.name == name;
  };
  std::vector<Complaint> named;
  std::ranges::copy_if(open, std::back_inserter(named),
                       [&](const Complaint& one) { return is_named(*one.series); });
  // A steady series' whole name must not be taken for part of another's.
  const bool names_a_steady_one = std::ranges::any_of(
      check.judgements, [&](const Judgement& judgement) { return is_named(*judgement.series); });
  if (named.empty() && !names_a_steady_one) {
    std::ranges::copy_if(open, std::back_inserter(named), [&](const Complaint& one) {
      return one.series->label().find(name) != std::string::npos;
    });
  }
  const auto is_the_same = [&](const Complaint& one) { return one.series == named.front().series; };
  if (!named.empty() && std::ranges::all_of(named, is_the_same)) return named;

  std::vector<std::string> choices;
  for (const Complaint& one : named.empty() ? open : named) {
    if (choices.size() < 10)
      choices.push_back(fmt::format("{} is {}", one.series->id(), one.series->label()));
  }
  if (!named.empty()) {
    throw InputError(fmt::format("\"{}\" fits {} series; give one's id: {}", name, named.size(),
                                 join(choices, "; ")));
  }
  throw InputError(fmt::format(
      "\"{}\" is no series that has regressed, is to be watched or has vanished in {}; {}", name,
      check.target.head_name, open.empty() ? "none has" : "of those, " + join(choices, "; ")));
}

}  // namespace

CheckOutput run_check(const HistoryRequest& request) {
  const std::string format = choice_of("--format", request.format, {"text", "markdown", "json"});
  const History history = read_history(request.history, request.origin.main_branch);
  GateCheck check = check_of(history, request);
  if (!request.rerun_suite.empty())
    check.notes.push_back(write_rerun_suite(check, request.rerun_suite));
  if (!request.paired_suite.empty())
    check.notes.push_back(write_paired_suite(check, request.paired_suite));
  if (format == "json") return {json_text(check_json(history, check)), check.passes()};
  const Document document = check_report(history, check);
  return {format == "text" ? to_plain_text(document) : to_markdown(document), check.passes()};
}

std::string run_accept(const HistoryRequest& request) {
  if (trim(request.reason).empty())
    throw InputError("--reason is empty; say why the change is meant");
  if (trim(request.series).empty())
    throw InputError("SERIES is empty; give an id that check printed");
  const History history = read_history(request.history, request.origin.main_branch);
  const GateCheck check = check_of(history, request);
  std::string text;
  for (const auto& [series, judgement] : complaints_named(check, trim(request.series))) {
    const bool vanished = judgement == nullptr;
    Acceptance acceptance{.series_id = series->id(),
                          .series = series->label(),
                          .commit = check.target.head->origin.commit,
                          .reason = request.reason,
                          .time = time_text(microseconds_now()),
                          .pull_request = check.target.head->origin.pull_request};
    if (!vanished) {
      acceptance.launch = launch_to_accept(*judgement);
      // A third more is still a like size.
      acceptance.max_percent = std::llround(std::ceil(std::min(judgement->percent * 4 / 3, 1e9)));
    }
    add_to_history(request.history, acceptance);
    text +=
        printable(vanished ? fmt::format("Accepted that {} is no longer measured.", series->label())
                           : fmt::format("Accepted {} in {}, since {}.",
                                         format_change(judgement->percent, series->metric),
                                         series->label(),
                                         short_commit(judgement->first_bad->run->origin.commit))) +
        "\n";
  }
  return text;
}

std::string run_changes(const HistoryRequest& request) {
  const std::string format = choice_of("--format", request.format, {"text", "markdown", "json"});
  const History history = read_history(request.history, request.origin.main_branch);
  const std::vector<ChangePoint> changes = change_points(history);
  if (format == "json") return json_text(changes_json(changes));
  const Document document = changes_report(history, changes);
  return format == "text" ? to_plain_text(document) : to_markdown(document);
}

std::string run_dashboard(const HistoryRequest& request) {
  write_dashboard(read_history(request.history, request.origin.main_branch), request.folder,
                  request.data_url);
  return fmt::format("Wrote {}.\n", printable((request.folder / "index.html").string()));
}

}  // namespace distbench
