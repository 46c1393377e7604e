#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/dashboard/site_data.hpp"
#include "analysis/gate/explanation.hpp"
#include "analysis/gate/gate_report.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

/// These keep the landing page small, however bad the news.
constexpr std::size_t max_cards = 200;
constexpr std::size_t max_label_characters = 300;
constexpr std::size_t sparkline_runs = 40;
constexpr std::size_t max_pull_requests = 50;
constexpr std::size_t board_rows = 50;

Json judgement_data(const Judgement& judgement) {
  const auto detectable = judgement.detectable_percent();
  return {{"label", shortened(judgement.series->label(), max_label_characters)},
          {"id", judgement.series->id()},
          {"chart", chart_id(*judgement.series)},
          {"verdict", to_text(judgement.latest.verdict)},
          {"change", detectable ? format_change(judgement.percent, judgement.series->metric) : ""},
          {"detectable", detectable ? fmt::format("{:.1f}%", *detectable) : ""},
          {"value", format_value(judgement.value, judgement.series->metric.unit)}};
}

Json card_data(const History& history, const GateCheck& check, const Judgement& judgement) {
  // The baseline's runs, and then those that the verdict rests on.
  std::vector<JudgedRun> judged_runs;
  static_cast<void>(
      Judge(history, check.target, check.rule).judge(*judgement.series, &judged_runs));
  const auto first_bad = std::ranges::find(judged_runs, judgement.first_bad, &JudgedRun::sample);
  const auto bad_runs = std::min<std::ptrdiff_t>(judged_runs.end() - first_bad, sparkline_runs / 2);
  const auto good_runs = std::min(judgement.baseline.size(), sparkline_runs - bad_runs);
  std::vector<double> good;
  std::vector<double> bad;
  for (const Sample* sample : std::span(judgement.baseline).last(good_runs))
    good.push_back(rounded(sample->value));
  for (const JudgedRun& judged_run : std::span(judged_runs).last(bad_runs))
    bad.push_back(rounded(judged_run.sample->value));

  const Band& band = *judgement.latest.band;
  Json card = judgement_data(judgement);
  card["good"] = good;
  card["bad"] = bad;
  card["band"] = {rounded(judgement.direction().value_of(band.level - band.better)),
                  rounded(judgement.direction().value_of(band.level + band.worse))};
  card["firstBad"] = commit_data(*judgement.first_bad->run->revision);
  card["sentences"] = sentences_on(judgement, explain(history, judgement));
  return card;
}

Json chip_data(const GateCheck& check, const std::string& runner) {
  std::map<std::string, std::int64_t> faults;
  bool running = false;
  for (const Failure& failure : check.failures) {
    if (failure.runner != runner) continue;
    if (failure.reason == still_running) {
      running = true;
    } else {
      ++faults[std::string(to_text(failure.kind))];
    }
  }
  const auto count = [&](Verdict verdict) {
    return std::ranges::count_if(check.judgements, [&](const Judgement& judgement) {
      return judgement.series->runner == runner && judgement.latest.verdict == verdict;
    });
  };
  std::vector<std::string> details;
  details.reserve(faults.size() + 2);
  for (const auto& [kind, number] : faults) details.push_back(fmt::format("{} {}", number, kind));
  if (count(Verdict::regression) > 0)
    details.push_back(counted(count(Verdict::regression), "regression"));
  const char* state = running ? "running" : details.empty() ? "pass" : "fail";
  if (count(Verdict::watch) > 0)
    details.push_back(fmt::format("{} to watch", count(Verdict::watch)));
  return {{"runner", runner}, {"state", state}, {"detail", running ? "" : join(details, ", ")}};
}

Json board_row(const History& history, const Revision& revision) {
  const GateCheck check = run_check(history, target_at(history, revision));
  std::set<std::string> runners;
  for (const StoredRun* run : revision.runs) {
    if (!run->profiled) runners.insert(run->runner);
  }
  for (const Failure& failure : check.failures) runners.insert(failure.runner);
  Json chips = Json::array();
  for (const std::string& runner : runners) chips.push_back(chip_data(check, runner));
  const Judgement* worst = nullptr;
  for (const Judgement& judgement : check.judgements) {
    if (judgement.latest.sample->run->revision != &revision || !judgement.latest.band) continue;
    if (worst == nullptr || judgement.percent > worst->percent) worst = &judgement;
  }
  return {{"commit", commit_data(revision)},
          {"buildUrl", revision.origin.build_url},
          {"chips", std::move(chips)},
          {"worst", worst == nullptr ? Json() : judgement_data(*worst)}};
}

/// Without those that were only profiled.
std::vector<const Revision*> latest_first(const History& history) {
  std::vector<const Revision*> revisions;
  for (const Revision& revision : history.revisions()) {
    if (!std::ranges::all_of(revision.runs, &StoredRun::profiled)) revisions.push_back(&revision);
  }
  std::ranges::sort(revisions, std::greater(),
                    [](const Revision* revision) { return std::tie(revision->runs.back()->time); });
  return revisions;
}

}  // namespace

Json commit_data(const Revision& revision) {
  const Origin& origin = revision.origin;
  return {{"hash", origin.commit},
          {"short", short_commit(origin.commit)},
          {"message", shortened(origin.message, 120)},
          {"time", revision.runs.back()->time.substr(0, 19) + "Z"},
          {"branch", origin.branch},
          {"pr", origin.pull_request},
          {"repository", origin.repository}};
}

Json check_data(const History& history, const GateCheck& check) {
  Json cards = Json::array();
  for (const Judgement& judgement : check.judgements) {
    if (judgement.is_flagged() && cards.size() < max_cards)
      cards.push_back(card_data(history, check, judgement));
  }
  std::vector<std::string> failures;
  for (const Failure& failure : check.failures) {
    if (failures.size() < max_cards)
      failures.push_back(shortened(failure.text(), 2 * max_label_characters));
  }
  std::vector<std::string> notes = rules_in_force(check);
  notes.insert(notes.end(), check.notes.begin(), check.notes.end());
  return {{"headline", headline_of(check)},
          {"passes", check.passes()},
          {"commit", commit_data(*check.target.head)},
          {"regressionCount", check.count(Verdict::regression)},
          {"watchCount", check.count(Verdict::watch)},
          {"problemCount", check.failures.size()},
          {"cards", std::move(cards)},
          {"problems", failures},
          {"notes", notes}};
}

Json write_pull_request_data(const History& history, const DataWriter& write) {
  Json list = Json::array();
  std::set<std::int64_t> numbers;
  for (const Revision* revision : latest_first(history)) {
    const std::int64_t number = revision->origin.pull_request;
    if (number == 0 || list.size() == max_pull_requests || !numbers.insert(number).second) continue;
    const GateCheck check = run_check(history, choose_target(history, {number}));
    Json rows = Json::array();
    for (const Judgement& judgement : check.judgements) rows.push_back(judgement_data(judgement));
    write(fmt::format("pr-{}", number),
          {{"check", check_data(history, check)}, {"rows", std::move(rows)}});
    list.push_back(commit_data(*check.target.head));
  }
  return list;
}

Json board_data(const History& history) {
  Json rows = Json::array();
  for (const Revision* revision : latest_first(history)) {
    if (rows.size() < board_rows) rows.push_back(board_row(history, *revision));
  }
  return rows;
}

}  // namespace distbench
