#include "tests/support/gate_trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>

#include "results/statistics.hpp"

#include "tests/support/seeded_launches.hpp"

namespace distbench::test {
namespace {

bool is_alarm(const Trial& trial, const Judgement& judgement) {
  return trial.watch_is_alarm ? judgement.is_flagged()
                              : judgement.latest.verdict == Verdict::regression;
}

/// As scripts/pipeline/lib/paired.sh gives it.
constexpr std::size_t pipeline_pairs = 20;

/// One series, and what the gate has made of it so far.
struct SeededSeries {
  std::string name;
  NoisyMachine machine;
  Tracker tracker;
  /// The first commit that is 7% slower.
  std::size_t step = std::numeric_limits<std::size_t>::max();
  /// By reading.
  std::vector<RunCost> readings;

  [[nodiscard]] double level(std::size_t commit) const { return commit >= step ? 1.07 : 1; }

  Verdict add(double value, std::size_t commit, std::optional<Pairing> pairing = {}) {
    return tracker.add(readings.emplace_back(RunCost{std::log(value), commit, true, pairing}));
  }

  /// The latest commit of the baseline that was not itself slow.
  [[nodiscard]] std::size_t fair_baseline(const Band& band, std::size_t commit) const {
    std::size_t fair = 0;
    for (const std::size_t place : tracker.baseline()) {
      const RunCost& reading = readings[place];
      if (reading.commit < commit && is_usual(reading.cost, band, {})) fair = reading.commit;
    }
    return fair;
  }
};

/// The paired runs of one commit's suspects, each against its own baseline's commit.
void settle(SyntheticHistory& history, const std::vector<std::pair<SeededSeries*, Band>>& suspects,
            std::size_t commit) {
  for (const auto& [series, band] : suspects) {
    const std::size_t against = series->fair_baseline(band, commit);
    const PairedChange change =
        seeded_paired_run(series->machine, series->level(commit) / series->level(against),
                          pipeline_pairs, suspects.size());
    std::vector<double> times(change.pairs);
    for (double& time : times) time = series->machine.launch(series->level(commit));
    const char* outcome = name_of(change.outcome);
    series->add(median(times), commit,
                Pairing{finding_of(outcome), std::log(change.ratio.high()), against});
    history.pair(series->name, median(times), change.ratio, outcome,
                 fmt::format("c{}", against + 1));
  }
}

}  // namespace

SyntheticHistory seeded_history(const Trial& trial, unsigned seed, bool with_step) {
  const Rule rule(trial.rule, trial.series);
  std::mt19937 random(seed);
  std::vector<SeededSeries> all;
  all.reserve(trial.series);
  for (int index = 0; index < trial.series; ++index) {
    const bool steps = with_step && index == 0;
    const double noise = steps ? 0.01 : std::uniform_real_distribution(0.003, 0.03)(random);
    all.push_back({fmt::format("series {}", index),
                   NoisyMachine(static_cast<unsigned>(random()), {noise, 0, 0.01}),
                   Tracker(rule, {})});
    if (steps) all.back().step = trial.runs - 2;
  }

  SyntheticHistory history;
  for (std::size_t commit = 0; std::cmp_less(commit, trial.runs); ++commit) {
    SyntheticHistory::Values first;
    SyntheticHistory::Values again;
    std::vector<std::pair<SeededSeries*, Band>> suspects;
    for (SeededSeries& series : all) {
      const double value = first[series.name] = series.machine.launch(series.level(commit));
      if (!trial.reruns && !trial.pairs) continue;
      series.tracker.choose_baseline_for({std::log(value)});
      const std::optional<Band> band = trial.pairs ? series.tracker.band() : std::nullopt;
      const Verdict verdict = series.add(value, commit);
      if (trial.reruns && verdict == Verdict::watch)
        series.add(again[series.name] = series.machine.launch(series.level(commit)), commit);
      if (band && !series.tracker.is_proven() &&
          is_suspicious(verdict, std::log(value) - band->level, *band, {})) {
        suspects.emplace_back(&series, *band);
      }
    }
    history.commit(first);
    if (!again.empty()) history.rerun(again);
    settle(history, suspects, commit);
  }
  return history;
}

double false_alarm_rate(const Trial& trial, int histories) {
  double alarms = 0;
  for (int seed = 0; seed < histories; ++seed) {
    const Checked checked(seeded_history(trial, seed, false), {}, {trial.rule});
    if (std::ranges::any_of(checked.check.judgements,
                            [&](const Judgement& one) { return is_alarm(trial, one); })) {
      ++alarms;
    }
  }
  return alarms / histories;
}

double catch_rate(const Trial& trial, int histories) {
  double caught = 0;
  for (int seed = 0; seed < histories; ++seed) {
    const Checked checked(seeded_history(trial, seed, true), {}, {trial.rule});
    if (is_alarm(trial, checked.of(stepped_series)) &&
        checked.first_bad(stepped_series) == fmt::format("c{}", trial.runs - 1)) {
      ++caught;
    }
  }
  return caught / histories;
}

}  // namespace distbench::test
