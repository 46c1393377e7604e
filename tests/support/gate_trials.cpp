#include "tests/support/gate_trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace distbench::test {
namespace {

bool is_alarm(const Trial& trial, const Judgement& judgement) {
  return trial.watch_is_alarm ? judgement.is_flagged()
                              : judgement.latest.verdict == Verdict::regression;
}

}  // namespace

SyntheticHistory seeded_history(const Trial& trial, unsigned seed, bool with_step) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const Rule rule(trial.rule, trial.series);
  std::vector<Tracker> trackers(trial.series, Tracker(rule, {}));
  std::vector<double> noises(trial.series);
  for (double& noise : noises) noise = between(0.003, 0.03);
  if (with_step) noises[0] = 0.01;

  SyntheticHistory history;
  for (int run = 0; run < trial.runs; ++run) {
    SyntheticHistory::Values first;
    SyntheticHistory::Values again;
    for (int series = 0; series < trial.series; ++series) {
      const std::string name = fmt::format("series {}", series);
      const double level = with_step && series == 0 && run >= trial.runs - 2 ? 1.07 : 1;
      for (SyntheticHistory::Values* launch : {&first, &again}) {
        const double spike = between(0, 1) < 0.01 ? between(1.1, 1.4) : 1;
        const double value = (*launch)[name] =
            level * spike * (1 + noises[series] * normal(random));
        if (!trial.reruns) break;
        if (trackers[series].add({std::log(value), static_cast<std::size_t>(run)}) !=
            Verdict::watch)
          break;
      }
    }
    history.commit(first);
    if (!again.empty()) history.rerun(again);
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
