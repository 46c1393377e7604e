#include "sweep/tune/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "results/statistics.hpp"

namespace distbench {
namespace {

/// The factors that make a clear loser after one round and after two, which are too few to show the
/// noise. On a busy machine one trial can take twice as long as the next.
constexpr std::array early_losses{3.0, 1.5};
/// The shares of the budget within which a setting may have its first trial: if it differs from the
/// default in one thing, if it is one of the likeliest combinations, and otherwise. The rest tells
/// the close ones apart.
constexpr double single_change_share = 0.65;
constexpr double likely_share = 0.8;
constexpr double unlikely_share = 0.5;
constexpr int likely_combinations = 4;
/// The field is cut to as many as the budget can give so many more rounds.
constexpr double rounds_in_reserve = 3;
constexpr std::size_t max_rounds = 20;
/// A few trials can agree by luck.
constexpr double min_noise = 0.005;
constexpr double losing_errors = 3;
/// Settings that are known to within this need not be told apart.
constexpr double fine_enough = 0.003;

struct Contender {
  Entrant entrant;
  /// The logarithm of its step in each round.
  std::vector<double> times;
  double cost_seconds = 0;
  /// Its usual lead or lag, with each round's drift taken out.
  double score = 0;
};

/// Spikes only add time, so the slowest is always left out.
double typical_time(std::vector<double> times) {
  std::ranges::sort(times);
  const std::size_t low = times.size() / 5;
  const std::size_t high = times.size() == 1 ? 0 : std::max<std::size_t>(low, 1);
  return mean(std::span(times).subspan(low, times.size() - low - high));
}

class Race {
 public:
  Race(const RaceRules& rules,
       const std::function<std::optional<TrialTimes>(const Entrant&)>& trial)
      : rules_(rules), trial_(trial) {}

  Entrant run() {
    screen();
    if (field_.empty()) return {};
    for (std::size_t rounds = 1;; ++rounds) {
      const double error = score() / std::sqrt(static_cast<double>(rounds));
      if (rules_.is_noiseless || rounds == max_rounds || (rounds > 2 && error < fine_enough)) break;
      const double early =
          rounds <= early_losses.size() ? std::log(early_losses.at(rounds - 1)) : 0;
      drop_losers(std::max(early, losing_errors * std::sqrt(2.0) * error));
      if (field_.size() == 1 || round_seconds() > budget_seconds_ - spent_seconds_) break;
      run_round(rounds);
      if (field_.empty()) return {};
    }
    return field_.front().entrant;
  }

 private:
  bool take_trial(Contender& contender) {
    const std::optional<TrialTimes> times = trial_(contender.entrant);
    if (!times) return false;
    contender.times.push_back(std::log(times->step_seconds));
    contender.cost_seconds = std::max(contender.cost_seconds, times->cost_seconds);
    spent_seconds_ += times->cost_seconds;
    budget_seconds_ = std::min(budget_seconds_, times->budget_seconds);
    return true;
  }

  void admit(const Entrant& entrant, double share = single_change_share) {
    if (!rules_.is_noiseless && spent_seconds_ > share * budget_seconds_) return;
    if (Contender contender{entrant}; take_trial(contender)) field_.push_back(std::move(contender));
  }

  /// Varies one thing at a time, and then tries the combinations that those trials make likely.
  void screen() {
    admit({});
    for (std::size_t next = 1; next < std::max(rules_.partitions, rules_.methods); ++next) {
      if (next < rules_.partitions) admit({next, 0});
      if (next < rules_.methods) admit({0, next});
    }
    std::map<Entrant, double> known;
    for (const Contender& contender : field_) known[contender.entrant] = contender.times.front();
    if (!known.contains({})) return;
    std::multimap<double, Entrant> expected;
    for (const auto& [shape, shape_time] : known) {
      for (const auto& [way, way_time] : known) {
        if (shape.partition > 0 && way.method > 0)
          expected.emplace(shape_time + way_time - known.at({}),
                           Entrant{shape.partition, way.method});
      }
    }
    const double best = std::ranges::min(field_, {}, &Contender::times).times.front();
    for (int place = 0; const auto& [time, entrant] : expected) {
      if (time > best + std::log(rules_.is_noiseless ? early_losses.back() : early_losses.front()))
        break;
      admit(entrant, place++ < likely_combinations && time < best ? likely_share : unlikely_share);
    }
  }

  /// Puts the field in order. Returns one trial's deviation.
  double score() {
    const std::size_t rounds = field_.front().times.size();
    for (Contender& contender : field_) contender.score = typical_time(contender.times);
    std::vector<double> drifts(rounds);
    for (std::size_t round = 0; round < rounds; ++round) {
      std::vector<double> lags;
      lags.reserve(field_.size());
      for (const Contender& contender : field_)
        lags.push_back(contender.times[round] - contender.score);
      drifts[round] = median(lags);
    }
    std::vector<double> steps;
    for (Contender& contender : field_) {
      std::vector<double> steady(rounds);
      std::ranges::transform(contender.times, drifts, steady.begin(), std::minus());
      contender.score = typical_time(steady);
      for (std::size_t round = 1; round < rounds; ++round)
        steps.push_back(std::abs(contender.times[round] - contender.times[round - 1]));
    }
    std::ranges::stable_sort(field_, {}, &Contender::score);
    // The median step between normal values is about one deviation.
    return steps.empty() ? min_noise : std::max(min_noise, median(steps));
  }

  void drop_losers(double margin) {
    const double limit = field_.front().score + margin;
    std::erase_if(field_, [&](const Contender& contender) { return contender.score > limit; });
    while (field_.size() > 2 &&
           rounds_in_reserve * round_seconds() > budget_seconds_ - spent_seconds_) {
      field_.pop_back();
    }
  }

  [[nodiscard]] double round_seconds() const {
    double seconds = 0;
    for (const Contender& contender : field_) seconds += contender.cost_seconds;
    return seconds;
  }

  /// Every other round runs backwards, so that a drift favours none.
  void run_round(std::size_t round) {
    std::ranges::sort(field_, {}, &Contender::entrant);
    if (round % 2 == 1) std::ranges::reverse(field_);
    for (Contender& contender : field_) take_trial(contender);
    std::erase_if(field_,
                  [&](const Contender& contender) { return contender.times.size() <= round; });
  }

  const RaceRules& rules_;
  const std::function<std::optional<TrialTimes>(const Entrant&)>& trial_;
  std::vector<Contender> field_;
  double spent_seconds_ = 0;
  double budget_seconds_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Entrant run_race(const RaceRules& rules,
                 const std::function<std::optional<TrialTimes>(const Entrant&)>& trial) {
  return Race(rules, trial).run();
}

}  // namespace distbench
