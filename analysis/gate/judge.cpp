#include "analysis/gate/judge.hpp"

#include <algorithm>
#include <set>

namespace distbench {
namespace {

std::set<std::string> accepted_launches(const History& history, const HistorySeries& series) {
  std::set<std::string> launches;
  if (history.acceptances().empty()) return launches;
  const std::string id = series.id();
  for (const Acceptance& acceptance : history.acceptances()) {
    if (acceptance.series_id == id) launches.insert(acceptance.launch);
  }
  return launches;
}

SampleList samples_at(const Places& places, const SampleList& samples) {
  SampleList chosen;
  chosen.reserve(places.size());
  for (const std::size_t place : places) chosen.push_back(samples[place]);
  return chosen;
}

/// A rebase leaves the accepted launch behind, but not the decision.
bool is_accepted_in_pull_request(const History& history, const Judgement& judgement) {
  const std::int64_t number = judgement.latest.sample->run->origin.pull_request;
  return number != 0 &&
         std::ranges::any_of(history.acceptances(), [&](const Acceptance& acceptance) {
           return acceptance.pull_request == number &&
                  acceptance.series_id == judgement.series->id() &&
                  judgement.percent <= static_cast<double>(acceptance.max_percent);
         });
}

/// `past` of the samples came before the baseline was frozen.
void add_evidence(Judgement& judgement, const Tracker& tracker, const SampleList& samples,
                  std::size_t past) {
  const Places latest{samples.size() - 1};
  // A doubt can flag a run that is inside the band, and worse only than the other level.
  const bool stands_alone = tracker.doubt() && judgement.direction().cost_of(judgement.value) -
                                                       judgement.latest.band->level <=
                                                   judgement.latest.band->worse;
  if (stands_alone) judgement.latest.band->level = *tracker.doubt();
  const bool has_evidence = !stands_alone && !tracker.evidence().empty();
  const Places& evidence = has_evidence ? tracker.evidence() : latest;
  const Places present = has_evidence ? tracker.present_level() : latest;
  // The latest few, since it may be drifting.
  const auto recent = static_cast<std::ptrdiff_t>(std::min(present.size(), min_baseline_runs));
  const double cost = tracker.median_cost({present.end() - recent, present.end()});
  judgement.percent = judgement.direction().percent_of(cost - judgement.latest.band->level);
  judgement.value = judgement.direction().value_of(cost);
  if (judgement.settlement == Tracker::Settlement::convicted) {
    judgement.percent = judgement.paired->percent;
    judgement.value = samples.back()->value;
  }
  judgement.first_bad = samples[evidence.front()];
  judgement.last_good = samples[(stands_alone ? past : evidence.front()) - 1];
  judgement.present = samples_at(present, samples);
  judgement.bad_runs = evidence.size();
  judgement.is_doubted = tracker.doubt().has_value();
  judgement.is_proven = tracker.is_proven();
}

bool is_suspect(const Judgement& judgement) {
  const JudgedRun& latest = judgement.latest;
  const bool was_paired = judgement.settlement != Tracker::Settlement::none &&
                          judgement.settlement != Tracker::Settlement::unfair;
  if (was_paired || judgement.is_proven || !latest.band) return false;
  const Direction direction = judgement.direction();
  return is_suspicious(latest.verdict, direction.cost_of(judgement.value) - latest.band->level,
                       *latest.band, direction);
}

}  // namespace

std::optional<double> Judgement::detectable_percent() const {
  if (!latest.band) return std::nullopt;
  return direction().percent_of(latest.band->worse);
}

bool Judgement::is_excused() const {
  return settlement == Tracker::Settlement::acquitted && latest.verdict == Verdict::steady &&
         direction().cost_of(value) - latest.band->level > latest.band->worse;
}

Judge::Judge(const History& history, const Target& target, const Rule& rule)
    : history_(history), target_(target), rule_(rule), roles_(history.revisions().size()) {
  for (const Revision* revision : target.past) roles_[revision->place] = Role::past;
  for (const Revision* revision : target.judged) roles_[revision->place] = Role::judged;
}

SampleList Judge::samples_in(const HistorySeries& series, Role role) const {
  SampleList samples;
  for (const Sample* sample : series.samples) {
    const StoredRun& run = *sample->run;
    // A failed run proves nothing later, but its own check still shows what it measured.
    if (roles_[run.revision->place] == role && is_reading(*sample) &&
        (run.sound || run.revision == target_.head)) {
      samples.push_back(sample);
    }
  }
  return samples;
}

std::optional<double> Judge::cost_after_past(const HistorySeries& series) const {
  if (target_.past.empty()) return std::nullopt;
  for (const Sample* sample : series.samples) {
    const Revision& revision = *sample->run->revision;
    if (revision.on_main && revision.place > target_.past.back()->place && is_reading(*sample) &&
        sample->run->sound) {
      return Direction{series.metric.higher_is_better}.cost_of(sample->value);
    }
  }
  return std::nullopt;
}

std::optional<Judgement> Judge::judge(const HistorySeries& series,
                                      std::vector<JudgedRun>* trace) const {
  if (!series.metric.gates) return std::nullopt;
  const SampleList judged = samples_in(series, Role::judged);
  if (!target_.judged.empty() && judged.empty()) return std::nullopt;
  SampleList samples = samples_in(series, Role::past);
  const std::size_t past = samples.size();
  samples.insert(samples.end(), judged.begin(), judged.end());
  if (samples.empty()) return std::nullopt;

  Judgement judgement{.series = &series};
  const Direction direction = judgement.direction();
  const std::set<std::string> accepted = accepted_launches(history_, series);
  Tracker tracker(rule_, direction);
  for (std::size_t place = 0; place < samples.size(); ++place) {
    if (place == past) tracker.freeze(cost_after_past(series));
    const Sample& sample = *samples[place];
    const bool is_last = place + 1 == samples.size();
    const double cost = direction.cost_of(sample.value);
    judgement.paired = paired_sample(history_, sample);
    const RunCost reading{
        cost, sample.run->revision->place, sample.run->sound && sample.injected_slowdown->empty(),
        judgement.paired ? std::optional(judgement.paired->pairing) : std::nullopt};
    tracker.choose_baseline_for(reading);
    JudgedRun judged_run{.sample = &sample};
    if (is_last || (trace != nullptr && (judged.empty() || place >= past)))
      judged_run.band = tracker.band();
    if (is_last) judgement.baseline = samples_at(tracker.baseline(), samples);
    if (judged_run.band) judged_run.percent = direction.percent_of(cost - judged_run.band->level);
    judged_run.verdict = tracker.add(reading);
    if (!accepted.empty() && accepted.contains(sample.run->launch)) {
      tracker.accept();
      judged_run.verdict = Verdict::accepted;
    }
    if (trace != nullptr && (judged.empty() || place >= past)) trace->push_back(judged_run);
    judgement.latest = judged_run;
  }
  judgement.settlement = tracker.settlement();
  judgement.percent = judgement.latest.percent;
  judgement.value = samples.back()->value;
  if (judgement.is_flagged()) add_evidence(judgement, tracker, samples, past);
  if (judgement.is_flagged() && is_accepted_in_pull_request(history_, judgement))
    judgement.latest.verdict = Verdict::accepted;
  judgement.is_suspect = is_suspect(judgement);
  return judgement;
}

}  // namespace distbench
