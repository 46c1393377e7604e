#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/dashboard/progress.hpp"
#include "analysis/dashboard/site_data.hpp"
#include "analysis/gate/explanation.hpp"
#include "analysis/gate/gate_report.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

/// These keep the landing page small, however bad the news.
constexpr std::size_t max_cards = 200;
constexpr std::size_t max_label_characters = 300;
constexpr std::size_t sparkline_runs = 40;
constexpr std::size_t max_pull_requests = 50;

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

Json push_data(const History& history, const Target& target) {
  const GateCheck check = run_check(history, target);
  Json rows = Json::array();
  for (const Judgement& judgement : check.judgements) rows.push_back(judgement_data(judgement));
  return {{"check", check_data(history, check)},
          {"rows", std::move(rows)},
          {"base", target.past.empty() ? Json() : Json(target.past.back()->place)}};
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

Json change_data(const Metric& metric, double percent) {
  const Direction direction{metric.higher_is_better};
  const double ratio = direction.ratio_of(percent);
  if (std::isinf(ratio) || ratio < 1e-12) return {{"change", format_change(percent, metric)}};
  return {{"change", format_signed_percent(percent)},
          {"factor", rounded(direction.slowdown_of(percent))}};
}

Json judgement_data(const Judgement& judgement) {
  const HistorySeries& series = *judgement.series;
  const auto detectable = judgement.detectable_percent();
  Json data{{"label", shortened(series.label(), max_label_characters)},
            {"id", series.id()},
            {"chart", chart_id(series)},
            {"verdict", to_text(judgement.latest.verdict)},
            {"change", ""},
            {"detectable", detectable ? fmt::format("{:.1f}%", *detectable) : ""},
            {"value", format_value(judgement.value, series.metric.unit)},
            {"number", rounded(judgement.value)},
            {"unit", series.metric.unit}};
  if (detectable) data.update(change_data(series.metric, judgement.percent));
  return data;
}

Json check_data(const History& history, const GateCheck& check) {
  Json cards = Json::array();
  for (const Judgement& judgement : check.judgements) {
    if (judgement.is_flagged() && cards.size() < max_cards)
      cards.push_back(card_data(history, check, judgement));
  }
  const Progress progress = progress_of(history, check);
  std::vector<std::string> problems;
  for (const Failure* failure : progress.problems) {
    if (problems.size() < max_cards)
      problems.push_back(shortened(failure->text(), 2 * max_label_characters));
  }
  Json awaited = Json::array();
  for (const auto& [runner, wait] : progress.awaited)
    awaited.push_back({{"runner", runner}, {"state", to_text(wait)}});
  std::vector<std::string> notes = rules_in_force(check);
  notes.insert(notes.end(), check.notes.begin(), check.notes.end());
  return {{"headline", headline_of(check)},
          {"passes", check.passes()},
          {"commit", commit_data(*check.target.head)},
          {"regressionCount", check.count(Verdict::regression)},
          {"watchCount", check.count(Verdict::watch)},
          {"problemCount", progress.problems.size()},
          {"cards", std::move(cards)},
          {"problems", problems},
          {"awaited", std::move(awaited)},
          {"notes", notes}};
}

std::vector<const Revision*> latest_first(const History& history) {
  std::vector<const Revision*> revisions;
  for (const Revision& revision : history.revisions()) {
    if (!std::ranges::all_of(revision.runs, &StoredRun::profiled)) revisions.push_back(&revision);
  }
  std::ranges::sort(revisions, std::greater(),
                    [](const Revision* revision) { return std::tie(revision->runs.back()->time); });
  return revisions;
}

Json write_pull_request_data(const History& history, const DataWriter& write) {
  Json latest = Json::array();
  Json earlier = Json::array();
  std::map<std::int64_t, const Revision*> heads;
  std::size_t row = 0;
  for (const Revision* revision : latest_first(history)) {
    const bool is_on_board = row++ < board_rows;
    const std::int64_t number = revision->origin.pull_request;
    if (number == 0) continue;
    if (!heads.contains(number)) {
      if (heads.size() == max_pull_requests) continue;
      const Target target = choose_target(history, {number});
      heads[number] = target.head;
      write(fmt::format("pr-{}", number), push_data(history, target));
      latest.push_back(commit_data(*target.head));
    }
    if (!is_on_board || revision == heads.at(number)) continue;
    // A commit's name may be any text, and a file's may not.
    const std::string file = fmt::format("pr-{}-{}", number, fingerprint(revision->origin.commit));
    write(file, push_data(history, target_at(history, *revision)));
    earlier.push_back({{"commit", commit_data(*revision)}, {"file", file}});
  }
  return {{"pullRequests", std::move(latest)}, {"earlierPushes", std::move(earlier)}};
}

}  // namespace distbench
