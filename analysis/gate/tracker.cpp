#include "analysis/gate/tracker.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "results/statistics.hpp"

namespace distbench {
namespace {

/// So many runs outside the band are a change, even if no two are of a size.
constexpr std::ptrdiff_t runs_that_always_confirm = 3;

/// Fewer may be spikes of a size, or regressions that were mended.
constexpr int returns_that_show_two_levels = 3;

/// Even among a few series, one is this lucky now and then.
constexpr double deviations_of_luck = 4;

/// Two spikes in a row are seldom of a size. Two runs at a new level differ by their noise.
bool are_alike(double change, double other, const Band& band) {
  const double larger = std::max(std::abs(change), std::abs(other));
  // The fixed rule knows no noise, so it takes its own threshold for that.
  const double by_noise = band.rule == RuleKind::fixed ? band.worse : 5 * band.noise;
  return change * other > 0 && std::abs(change - other) <= std::max(larger / 3, by_noise);
}

}  // namespace

std::string_view to_text(Verdict verdict) {
  return std::array{"new", "ok", "better", "watch", "regression", "accepted"}.at(
      static_cast<std::size_t>(verdict));
}

std::optional<Band> Tracker::band() const {
  if (baseline_.empty()) return std::nullopt;
  if (earlier_ && baseline_.size() < min_baseline_runs)
    return rule_.band_after(*earlier_, sorted_costs_, direction_);
  return rule_.band(sorted_costs_, direction_);
}

double Tracker::median_cost(const Places& places) const {
  std::vector<double> costs;
  costs.reserve(places.size());
  for (const std::size_t place : places) costs.push_back(readings_[place].cost);
  return median(costs);
}

Places Tracker::present_level() const {
  const Places& all = evidence();
  if (all.size() < 2 || baseline_.empty()) return all;
  const Band held = *band();
  // The middle of three, so that one spike on top of a regression does not set its size.
  const double size = all.size() == 2 ? change_at(all.back(), held)
                                      : median_cost({all.end() - 3, all.end()}) - held.level;
  Places level;
  int strays = 0;
  for (auto place = all.rbegin(); place != all.rend() && strays < 2; ++place) {
    const bool alike = are_alike(change_at(*place, held), size, held);
    if (alike) level.push_back(*place);
    strays = alike ? 0 : strays + 1;
  }
  std::ranges::reverse(level);
  return level.empty() ? Places{all.back()} : level;
}

void Tracker::admit(std::size_t place) {
  if (frozen_ || !readings_[place].trusted) return;
  if (baseline_.size() == max_baseline_runs) {
    sorted_costs_.erase(std::ranges::lower_bound(sorted_costs_, readings_[baseline_.front()].cost));
    baseline_.erase(baseline_.begin());
  }
  baseline_.push_back(place);
  const double cost = readings_[place].cost;
  sorted_costs_.insert(std::ranges::upper_bound(sorted_costs_, cost), cost);
}

/// They were noise after all, and the baseline must know how noisy the series is.
void Tracker::release_pending() {
  for (const std::size_t place : std::exchange(pending_, {})) admit(place);
}

bool Tracker::restart_from(const Places& places) {
  const auto is_trusted = [&](std::size_t place) { return readings_[place].trusted; };
  if (std::ranges::none_of(places, is_trusted)) return false;
  if (const Band held = *band(); held.rule == RuleKind::robust) earlier_ = held;
  const bool was_frozen = std::exchange(frozen_, false);
  baseline_.clear();
  sorted_costs_.clear();
  for (const std::size_t place : places) admit(place);
  frozen_ = was_frozen;
  before_excuse_.clear();
  pending_.clear();
  bad_.clear();
  recovered_.reset();
  return true;
}

bool Tracker::is_confirmed(const Band& band) const {
  const std::size_t latest = pending_.back();
  std::ptrdiff_t witnesses = 1;
  for (const std::size_t place : std::span(pending_).first(pending_.size() - 1)) {
    // Another commit may have run on another machine, and so few runs cannot tell.
    if (band.rule == RuleKind::fixed && readings_[place].commit != readings_[latest].commit)
      continue;
    if (are_alike(change_at(place, band), change_at(latest, band), band)) return true;
    ++witnesses;
  }
  return witnesses >= runs_that_always_confirm;
}

/// A series that has been to the pending level and back several times jumps between two, as on a
/// pool of unlike machines. Both are then its noise, and all of its latest runs its baseline.
bool Tracker::admit_second_level(const Band& band) {
  if (frozen_ || band.rule != RuleKind::robust) return false;
  const double jump = median_cost(pending_) - band.level;
  const auto is_there = [&](std::size_t place) {
    const double change = change_at(place, band);
    return readings_[place].trusted && std::abs(change) > band.worse && change / jump > 0.5 &&
           change / jump < 1.5;
  };
  const std::size_t first = readings_.size() - std::min(readings_.size(), max_baseline_runs);
  int returns = 0;
  for (std::size_t place = first; place + 1 < pending_.front(); ++place)
    returns += is_there(place) && !is_there(place + 1) ? 1 : 0;
  if (returns < returns_that_show_two_levels) return false;
  baseline_.clear();
  sorted_costs_.clear();
  pending_.clear();
  for (std::size_t place = first; place < readings_.size(); ++place) admit(place);
  return true;
}

void Tracker::start_regression(const Band& band) {
  is_proven_ = false;
  bad_ = std::exchange(pending_, {});
  const double size = median_cost(present_level()) - band.level;
  // A spike just before the step is no part of it.
  while (bad_.size() > 2 && change_at(bad_.front(), band) > size &&
         !are_alike(change_at(bad_.front(), band), size, band)) {
    bad_.erase(bad_.begin());
  }
  // A step near the threshold may have begun inside the band.
  while (!frozen_ && band.rule == RuleKind::robust && baseline_.size() > min_baseline_runs &&
         baseline_.back() + 1 == bad_.front()) {
    const double change = change_at(baseline_.back(), band);
    if (change < std::max(size / 2, 2 * band.noise) || !are_alike(change, size, band)) break;
    withdraw_latest_from_baseline(bad_);
  }
}

void Tracker::withdraw_latest_from_baseline(Places& to) {
  to.insert(to.begin(), baseline_.back());
  sorted_costs_.erase(std::ranges::lower_bound(sorted_costs_, readings_[baseline_.back()].cost));
  baseline_.pop_back();
}

Verdict Tracker::observe_by_sigma(std::size_t place, const Band& band) {
  const double change = change_at(place, band);
  admit(place);
  if (change > band.worse) {
    pending_.push_back(place);
    return Verdict::regression;
  }
  pending_.clear();
  return -change > band.better ? Verdict::better : Verdict::steady;
}

Verdict Tracker::observe(std::size_t place) {
  // Most runs are within the floor, and then the noise need not be worked out.
  if (rule_.kind() != RuleKind::sigma &&
      std::abs(readings_[place].cost - median_of_sorted(sorted_costs_)) <= direction_.floor()) {
    release_pending();
    admit(place);
    return Verdict::steady;
  }
  const Band held = *band();
  if (held.rule == RuleKind::sigma) return observe_by_sigma(place, held);
  const double change = change_at(place, held);
  const bool outside = change > held.worse || -change > held.better;
  if (!outside || (!pending_.empty() && change * change_at(pending_.back(), held) < 0))
    release_pending();
  if (!outside) {
    admit(place);
    return Verdict::steady;
  }
  pending_.push_back(place);
  const bool confirmed = is_confirmed(held);
  if (confirmed && admit_second_level(held)) return Verdict::steady;
  if (confirmed && change > 0) {
    start_regression(held);
    return Verdict::regression;
  }
  // A baseline of two lucky runs would make the next ordinary one a drop. So an improvement near
  // the threshold waits for a baseline's worth of runs, as does what the fixed rule cannot confirm.
  if (!frozen_ && confirmed && -change > 2 * held.better) restart_from(present_level());
  if (!frozen_ && pending_.size() >= min_baseline_runs && restart_from(Places(pending_))) {
    return Verdict::steady;
  }
  return change > 0 ? Verdict::watch : Verdict::better;
}

/// The fixed rule knows nothing of the noise, so a lucky first run or two make a regression that
/// no fix could end. The runs since then show whether luck explains it.
bool Tracker::was_only_noise(const Band& band) const {
  const std::size_t runs = std::min(readings_.size() - bad_.front(), max_baseline_runs);
  if (frozen_ || is_proven_ || band.rule != RuleKind::fixed || runs < min_baseline_runs)
    return false;
  std::vector<double> costs;
  costs.reserve(runs);
  for (const RunCost& reading : std::span(readings_).last(runs)) costs.push_back(reading.cost);
  const double spread =
      noise_between_neighbours(costs) *
      std::sqrt(1 / static_cast<double>(band.runs) + 1 / static_cast<double>(runs));
  return median(costs) - band.level <
         std::max(deviations_of_luck, rule_.quantile(runs - 1)) * spread;
}

Verdict Tracker::follow_regression(std::size_t place) {
  const Band held = *band();
  if (was_only_noise(held)) {
    for (std::size_t since = bad_.front(); since < place; ++since) admit(since);
    bad_.clear();
    recovered_.reset();
    return observe(place);
  }
  const double change = change_at(place, held);
  const auto recent = std::min<std::ptrdiff_t>(3, std::ssize(bad_));
  const double size = median_cost({bad_.end() - recent, bad_.end()}) - held.level;
  // It takes more than a lucky run to end a regression that is near the threshold.
  const double limit =
      std::min(held.worse, std::max(size / 2, direction_.floor() - 2 * held.noise));
  if (change > limit) {
    bad_.push_back(place);
    recovered_.reset();
    return Verdict::regression;
  }
  if (!recovered_) {
    recovered_ = place;
    return -change > held.better ? Verdict::better : Verdict::steady;
  }
  bad_.clear();
  observe(*std::exchange(recovered_, std::nullopt));
  return observe(place);
}

/// The level may truly have jumped, so a verdict needs both the old level and the new.
Verdict Tracker::weigh_doubt(std::size_t place, Verdict verdict) {
  const bool by_old = verdict == Verdict::watch || verdict == Verdict::regression;
  const bool by_new = readings_[place].cost - *doubt_ > band()->worse;
  doubted_ = by_old != by_new;
  return doubted_ ? Verdict::watch : verdict;
}

Verdict Tracker::add(const RunCost& reading) {
  const std::size_t place = readings_.size();
  readings_.push_back(reading);
  if (baseline_.empty()) {
    admit(place);
    return Verdict::fresh;
  }
  settlement_ = reading.pairing && rule_.kind() != RuleKind::sigma ? weigh(*reading.pairing)
                                                                   : Settlement::none;
  if (settlement_ != Settlement::none) return settle(place);
  choose_baseline_for(reading);
  const Verdict verdict = bad_.empty() ? observe(place) : follow_regression(place);
  return doubt_ ? weigh_doubt(place, verdict) : verdict;
}

void Tracker::accept() {
  if (!recovered_ && !evidence().empty()) restart_from(present_level());
  pending_.clear();
  bad_.clear();
  recovered_.reset();
  doubt_.reset();
}

void Tracker::freeze(std::optional<double> next) {
  // What regressed before is no fault of what comes after.
  if (!bad_.empty()) accept();
  if (!pending_.empty() && readings_[pending_.back()].trusted && band()->rule != RuleKind::sigma) {
    const Band held = *band();
    const double jump = change_at(pending_.back(), held);
    if (is_confirmed(held) || (next && are_alike(*next - held.level, jump, held))) {
      restart_from(present_level());
    } else if (!next) {
      doubt_ = readings_[pending_.back()].cost;
    }
  }
  pending_.clear();
  frozen_ = true;
}

}  // namespace distbench
