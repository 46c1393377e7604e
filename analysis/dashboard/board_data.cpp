#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "analysis/dashboard/progress.hpp"
#include "analysis/dashboard/site_data.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// What a runner's badge says of one commit.
struct Badge {
  std::optional<Wait> wait;
  bool passed_over = false;
  /// By kind.
  std::map<std::string_view, std::int64_t> problems;
  std::int64_t regressions = 0;
  /// Those that are still open, though this commit's runs did not measure their series.
  std::int64_t earlier_regressions = 0;
  std::int64_t watches = 0;
};

bool is_at_head(const GateCheck& check, const Judgement& judgement) {
  return judgement.latest.sample->run->revision == check.target.head;
}

/// The head's own, and the earlier regressions that fail it. An awaited runner may yet mend its
/// own.
std::vector<const Judgement*> judgements_on_board(const GateCheck& check,
                                                  const Progress& progress) {
  std::vector<const Judgement*> judgements;
  for (const Judgement& judgement : check.judgements) {
    const bool fails = judgement.latest.verdict == Verdict::regression &&
                       !progress.awaited.contains(judgement.series->runner);
    if (judgement.latest.band && (fails || is_at_head(check, judgement)))
      judgements.push_back(&judgement);
  }
  return judgements;
}

std::map<std::string, Badge> badges_of(const GateCheck& check, const Progress& progress,
                                       const std::vector<const Judgement*>& judgements) {
  std::map<std::string, Badge> badges;
  for (const StoredRun* run : check.target.head->runs) {
    if (!run->profiled) badges.try_emplace(run->runner);
  }
  for (const auto& [runner, wait] : progress.awaited) badges[runner].wait = wait;
  for (const Failure* failure : progress.problems) {
    if (badges.try_emplace(failure->runner, Badge{.passed_over = true}).first->second.passed_over)
      continue;
    ++badges[failure->runner].problems[to_text(failure->kind)];
  }
  for (const Judgement* judgement : judgements) {
    if (!judgement->is_flagged()) continue;
    Badge& badge = badges[judgement->series->runner];
    ++(judgement->latest.verdict == Verdict::watch ? badge.watches
       : is_at_head(check, *judgement)             ? badge.regressions
                                                   : badge.earlier_regressions);
  }
  return badges;
}

Json chip_data(const std::string& runner, const Badge& badge) {
  std::vector<std::string> details;
  if (badge.passed_over) details.emplace_back("no results");
  for (const auto& [kind, count] : badge.problems)
    details.push_back(fmt::format("{} {}", count, kind));
  if (badge.regressions > 0) details.push_back(counted(badge.regressions, "regression"));
  if (badge.earlier_regressions > 0)
    details.push_back(counted(badge.earlier_regressions, "earlier regression"));
  const bool fails = !details.empty();
  if (badge.watches > 0) details.push_back(fmt::format("{} to watch", badge.watches));
  if (fails && badge.wait) details.emplace_back("still running");
  const std::string_view state = fails ? "fail" : badge.wait ? to_text(*badge.wait) : "pass";
  return {{"runner", runner}, {"state", state}, {"detail", join(details, ", ")}};
}

Json board_row(const History& history, const Revision& revision) {
  const GateCheck check = run_check(history, target_at(history, revision));
  const Progress progress = progress_of(history, check);
  const std::vector<const Judgement*> judgements = judgements_on_board(check, progress);
  Json chips = Json::array();
  for (const auto& [runner, badge] : badges_of(check, progress, judgements))
    chips.push_back(chip_data(runner, badge));
  // The check's order puts a regression before any larger change that does not fail it.
  return {{"commit", commit_data(revision)},
          {"buildUrl", revision.origin.build_url},
          {"chips", std::move(chips)},
          {"worst", judgements.empty() ? Json() : judgement_data(*judgements.front())}};
}

}  // namespace

Json board_data(const History& history) {
  Json rows = Json::array();
  for (const Revision* revision : latest_first(history)) {
    if (rows.size() < board_rows) rows.push_back(board_row(history, *revision));
  }
  return rows;
}

}  // namespace distbench
