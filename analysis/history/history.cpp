#include "analysis/history/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/history/stored_key.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace distbench {
namespace {

void write_series_key(std::string& key, const std::string& runner, const std::string& source,
                      const Metric& metric) {
  key.assign(metric.higher_is_better ? "higher" : "lower");
  for (const std::string* field :
       {&runner, &source, &metric.name, &metric.hardware, &metric.unit}) {
    key.append(1, '\0').append(*field);
  }
}

void fill_unknown(Origin& origin, const Origin& more) {
  for (std::string Origin::*fact :
       {&Origin::message, &Origin::parent, &Origin::commit_time, &Origin::repository}) {
    if ((origin.*fact).empty()) origin.*fact = more.*fact;
  }
  if (!more.merge_base.empty()) {
    origin.merge_base = more.merge_base;
    origin.merge_base_time = more.merge_base_time;
  }
  if (!more.build_url.empty()) origin.build_url = more.build_url;
  if (origin.tags.size() < more.tags.size()) origin.tags = more.tags;
  origin.depth = std::max(origin.depth, more.depth);
}

/// Builds end in any order, and old commits are measured again, so main goes by its commits.
auto order_of(const Revision& revision) {
  using Order = std::tuple<bool, std::string_view, std::int64_t, std::string_view>;
  if (!revision.on_main) return Order(true, revision.runs.front()->time, 0, {});
  const Origin& origin = revision.origin;
  const std::string& first_run = revision.runs.front()->time;
  return Order(false, origin.commit_time.empty() ? first_run : origin.commit_time, origin.depth,
               first_run);
}

}  // namespace

std::string HistorySeries::id() const {
  std::string text;
  write_series_key(text, runner, source, metric);
  // The last bytes of the text reach the low digits of one fingerprint alone.
  return fingerprint(fingerprint(text)).substr(4, 8);
}

std::string HistorySeries::label() const {
  // A kernel's name may run to thousands of characters.
  std::string text = metric.gates ? metric.name : shortened(metric.name, 200);
  if (!metric.hardware.empty()) text.append(" on ").append(metric.hardware);
  return runner.empty() ? text : fmt::format("{} [{}]", text, runner);
}

std::uint32_t HistoryBuilder::series_for(const Run& run, const Metric& metric) {
  std::vector<HistorySeries>& all = history_.series_;
  write_series_key(series_key_, run.runner, run.source, metric);
  const auto [entry, added] = series_places_.try_emplace(series_key_, all.size());
  if (added) all.push_back({metric, run.runner, run.source});
  // A missing point does not say how to run it.
  if (Metric& known = all[entry->second].metric; known.point.empty()) known.point = metric.point;
  return entry->second;
}

void HistoryBuilder::add(const Run& run) {
  StoredRun& stored = *history_.runs_.emplace_back(std::make_unique<StoredRun>(StoredRun{run}));
  stored.sound = run.status == RunStatus::passed;
  std::vector<std::uint32_t> names;
  for (const std::string& name : run.part_names) {
    const auto [entry, added] = part_places_.try_emplace(name, history_.part_names_.size());
    if (added) history_.part_names_.push_back(name);
    names.push_back(entry->second);
  }
  std::size_t parts = 0;
  for (const Measurement& measurement : run.measurements) parts += measurement.parts.size();
  // The samples point into it, so it must never move.
  stored.parts.reserve(parts);
  stored.samples.reserve(run.measurements.size());
  for (const Measurement& measurement : run.measurements) {
    for (const Part& part : measurement.parts) {
      stored.parts.push_back({names.at(part.name), part.value});
    }
    stored.samples.push_back(
        {.run = &stored,
         .series = series_for(run, measurement.metric),
         .status = measurement.status,
         .value = measurement.value,
         .parts = std::span(stored.parts).last(measurement.parts.size()),
         .note = &*history_.notes_.insert(measurement.note).first,
         .injected_slowdown = &*history_.notes_.insert(measurement.injected_slowdown).first});
    if (measurement.status == Status::wrong || measurement.status == Status::failed)
      stored.sound = false;
  }
}

/// A launch that was recorded before it ended is recorded again, and the fuller record counts.
void HistoryBuilder::drop_repeated_launches() {
  using Stored = std::unique_ptr<StoredRun>;
  std::vector<Stored>& runs = history_.runs_;
  std::ranges::sort(runs, {}, [](const Stored& run) { return std::tie(run->time, run->launch); });
  const auto shortfall = [](const StoredRun* run) {
    return std::pair(std::ranges::count(run->samples, Status::missing, &Sample::status),
                     run->status == RunStatus::running);
  };
  const auto key_of = [](const Stored& run) {
    return std::tuple(run->launch, run->origin.commit, run->origin.pull_request);
  };
  std::map<decltype(key_of(runs.front())), const StoredRun*> fullest;
  for (const Stored& run : runs) {
    const StoredRun*& best = fullest[key_of(run)];
    if (best == nullptr || shortfall(run.get()) < shortfall(best)) best = run.get();
  }
  std::erase_if(runs, [&](const Stored& run) { return fullest.at(key_of(run)) != run.get(); });
}

void HistoryBuilder::group_into_revisions(const std::string& main_branch) {
  std::vector<Revision>& revisions = history_.revisions_;
  std::map<std::tuple<bool, std::int64_t, std::string>, std::size_t> places;
  for (const auto& run : history_.runs_) {
    const Origin& origin = run->origin;
    const bool main_named = main_branch.empty()
                                ? origin.branch == "main" || origin.branch == "master"
                                : origin.branch == main_branch;
    // A fork's branch may be called main too.
    const bool on_main =
        origin.pull_request == 0 && (main_named || run->source.starts_with(action_source));
    const auto [entry, added] =
        places.try_emplace({on_main, origin.pull_request, origin.commit}, revisions.size());
    if (added) revisions.push_back({.on_main = on_main, .origin = origin});
    fill_unknown(revisions[entry->second].origin, origin);
    revisions[entry->second].runs.push_back(run.get());
  }
  std::ranges::stable_sort(revisions, {}, order_of);
  history_.on_main_ = std::ranges::count_if(revisions, &Revision::on_main);
}

void HistoryBuilder::take_off_main(const MarkGone& mark_gone) {
  std::vector<Revision>& revisions = history_.revisions_;
  mark_gone(std::span(revisions).first(history_.on_main_));
  for (Revision& revision : revisions) {
    if (!revision.is_gone) continue;
    revision.on_main = false;
    revision.origin.branch += " before a force-push";
    // Its merge base was itself.
    revision.origin.merge_base = revision.origin.parent;
    --history_.on_main_;
  }
  std::ranges::stable_sort(revisions, {}, order_of);
}

History HistoryBuilder::finish(const std::string& main_branch, const MarkGone& mark_gone) && {
  drop_repeated_launches();
  group_into_revisions(main_branch);
  if (mark_gone) take_off_main(mark_gone);
  std::map<const StoredRun*, const Revision*> homes;
  for (Revision& revision : history_.revisions_) {
    revision.place = &revision - history_.revisions_.data();
    for (const StoredRun* run : revision.runs) {
      homes[run] = &revision;
      for (const Sample& sample : run->samples) {
        history_.series_[sample.series].samples.push_back(&sample);
      }
    }
  }
  for (const auto& run : history_.runs_) run->revision = homes.at(run.get());
  for (HistorySeries& series : history_.series_) series.key = key_of(series.metric);
  std::ranges::sort(history_.acceptances_, {}, &Acceptance::time);
  return std::move(history_);
}

}  // namespace distbench
