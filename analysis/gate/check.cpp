#include "analysis/gate/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/gate/explanation.hpp"

namespace distbench {
namespace {

/// A runner or a series with no run in so many of main's measured commits has been retired.
constexpr std::size_t retired_after_commits = 100;

/// By runner and source.
using LatestRevisions = std::map<std::pair<std::string, std::string>, const Revision*>;

bool is_retired(const Revision& revision, const Revision& head) {
  return revision.on_main && head.on_main && revision.place + retired_after_commits < head.place;
}

/// A runner that is slow, or runs only at night, is judged at its own latest run.
LatestRevisions latest_revisions(std::span<const Revision* const> revisions, const Revision& head) {
  LatestRevisions latest;
  for (const Revision* revision : revisions) {
    for (const StoredRun* run : revision->runs) {
      if (run->profiled || run->source.empty() || is_retired(*revision, head)) continue;
      if (run->sound || revision == &head) latest[{run->runner, run->source}] = revision;
    }
  }
  return latest;
}

std::size_t series_in(const LatestRevisions& latest) {
  std::set<std::uint32_t> series;
  for (const auto& [stream, revision] : latest) {
    for (const StoredRun* run : revision->runs) {
      if (std::pair(run->runner, run->source) != stream) continue;
      for (const Sample& sample : run->samples) {
        if (is_reading(sample)) series.insert(sample.series);
      }
    }
  }
  return series.size();
}

std::vector<std::string> notes_on_laggards(const LatestRevisions& latest, const Revision& head,
                                           const CheckOptions& options) {
  std::vector<std::string> notes;
  for (const auto& [stream, revision] : latest) {
    const auto& [runner, source] = stream;
    if (revision == &head || options.runner.value_or(runner) != runner) continue;
    notes.push_back(fmt::format("{}{} has no results at this commit, so its run at {} is judged.",
                                source, runner.empty() ? "" : " on " + runner,
                                short_commit(revision->origin.commit)));
  }
  return notes;
}

std::vector<std::string> notes_on_paired_runs(const std::vector<Judgement>& judgements) {
  std::vector<std::string> notes;
  for (const Judgement& judgement : judgements) {
    const std::string commit = short_commit(judgement.latest.sample->run->paired_with);
    std::string note;
    if (judgement.is_excused()) {
      note = excuse_for(judgement);
    } else if (!commit.empty() && !judgement.paired) {
      note = fmt::format(
          "The history has no run of {}, so the run that was paired with it counts as an ordinary "
          "one.",
          commit);
    } else if (judgement.settlement == Tracker::Settlement::unfair) {
      note = fmt::format(
          "{} is not in the baseline of {}, so the run that was paired with it settles nothing.",
          commit, judgement.series->label());
    }
    if (!note.empty() && std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
  }
  return notes;
}

}  // namespace

std::int64_t GateCheck::count(Verdict verdict) const {
  return std::ranges::count(judgements, verdict,
                            [](const Judgement& judgement) { return judgement.latest.verdict; });
}

GateCheck run_check(const History& history, const Target& target, const CheckOptions& options) {
  const Revision& head = *target.head;
  const LatestRevisions in_past = latest_revisions(target.past, head);
  const LatestRevisions latest = target.judged.empty() ? in_past
                                 : head.on_main        ? latest_revisions(target.judged, head)
                                                       : latest_revisions(std::array{&head}, head);
  GateCheck check{
      .target = target,
      .rule = {options.rule, std::max(series_in(in_past), series_in(latest)), options.sigmas},
      .notes = target.notes};
  const auto is_wanted = [&](const std::string& runner) {
    return options.runner.value_or(runner) == runner;
  };

  const Judge judge(history, target, check.rule);
  for (const HistorySeries& series : history.series()) {
    if (!is_wanted(series.runner)) continue;
    std::optional<Judgement> judgement = judge.judge(series);
    if (!judgement) continue;
    const Revision& last = *judgement->latest.sample->run->revision;
    const auto stream = latest.find({series.runner, series.source});
    // A regression is not fixed by a run on other hardware, or by no run.
    const bool lingers =
        judgement->latest.verdict == Verdict::regression && head.on_main && !is_retired(last, head);
    if (lingers || (stream != latest.end() && stream->second == &last)) {
      check.judgements.push_back(std::move(*judgement));
    }
  }
  std::ranges::stable_sort(check.judgements, std::greater(), [](const Judgement& judgement) {
    return std::tuple(judgement.latest.verdict == Verdict::regression, judgement.is_flagged(),
                      judgement.latest.band.has_value(),
                      judgement.direction().slowdown_of(judgement.percent));
  });

  std::span<const Revision* const> earlier = target.past;
  if (target.judged.empty()) earlier = earlier.first(earlier.size() - 1);
  check.failures = failures_at(history, head, earlier);
  std::erase_if(check.failures, [&](const Failure& failure) { return !is_wanted(failure.runner); });
  for (std::string& note : notes_on_laggards(latest, head, options))
    check.notes.push_back(std::move(note));
  for (std::string& note : notes_on_paired_runs(check.judgements))
    check.notes.push_back(std::move(note));
  return check;
}

}  // namespace distbench
