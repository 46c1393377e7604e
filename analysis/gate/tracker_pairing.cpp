// What a Tracker makes of paired runs.

#include <cmath>
#include <numbers>
#include <utility>

#include "analysis/gate/tracker.hpp"
#include "results/statistics.hpp"

namespace distbench {

bool is_suspicious(Verdict verdict, double change, const Band& band, Direction direction) {
  constexpr double false_suspicions_per_series = 0.01;
  if (verdict == Verdict::watch || verdict == Verdict::regression) return true;
  if (verdict != Verdict::steady || change <= direction.floor() || band.rule != RuleKind::robust)
    return false;
  // The deviation of one run, less a median.
  const double spread =
      band.noise * std::sqrt(1 + std::numbers::pi / 2 / static_cast<double>(band.runs));
  return change > spread * student_t_above(false_suspicions_per_series,
                                           static_cast<int>(band.noise_runs) - 1);
}

Verdict Tracker::convict(std::size_t place) {
  if (bad_.empty()) {
    const Band held = *band();
    if (!pending_.empty() && change_at(pending_.back(), held) < 0) release_pending();
    // The commit's own launches may have been inside the band.
    while (baseline_.size() > 1 && readings_[baseline_.back()].commit == readings_[place].commit)
      withdraw_latest_from_baseline(pending_);
    pending_.push_back(place);
    start_regression(*band());
  } else {
    bad_.push_back(place);
  }
  recovered_.reset();
  is_proven_ = true;
  return Verdict::regression;
}

/// The code is not at fault. So the launches that it settles were noise, or the machine changed.
Verdict Tracker::acquit(std::size_t place) {
  const Band held = *band();
  if (!bad_.empty()) pending_ = std::exchange(bad_, {});
  recovered_.reset();
  if (held.rule == RuleKind::fixed || change_at(place, held) <= held.worse) {
    release_pending();
    excused_.clear();
    return Verdict::steady;
  }
  pending_.clear();
  // One slow day, or one slow agent of several, is no new level.
  if (!excused_.empty() && baseline_.back() > excused_.back()) excused_.clear();
  excused_.push_back(place);
  if (!frozen_ && readings_[excused_.front()].commit != readings_[place].commit) {
    Places replaced = baseline_;
    if (restart_from(std::exchange(excused_, {}))) before_excuse_ = std::move(replaced);
  }
  return Verdict::steady;
}

void Tracker::choose_baseline_for(const RunCost& reading) {
  if (baseline_.size() == max_baseline_runs) before_excuse_.clear();
  if (before_excuse_.empty() || !bad_.empty() || reading.pairing) return;
  if (const Band held = *band(); held.level - reading.cost > held.better)
    restart_from(Places(before_excuse_));
}

Tracker::Settlement Tracker::weigh(const Pairing& pairing) const {
  // Against a commit from another level, it measures more than this change.
  if (pairing.against < readings_[baseline_.front()].commit) return Settlement::unfair;
  if (pairing.finding == Pairing::Finding::slower) return Settlement::convicted;
  if (evidence().empty())
    return pairing.finding == Pairing::Finding::no_slower ? Settlement::acquitted
                                                          : Settlement::open;
  if (pairing.against >= readings_[evidence().front()].commit) return Settlement::unfair;
  const double suspected = median_cost(present_level()) - band()->level;
  return pairing.finding == Pairing::Finding::no_slower || pairing.max_change < suspected / 2
             ? Settlement::acquitted
             : Settlement::open;
}

Verdict Tracker::settle(std::size_t place) {
  doubted_ = false;
  if (settlement_ == Settlement::convicted) return convict(place);
  if (settlement_ == Settlement::acquitted) return acquit(place);
  if (!bad_.empty()) return Verdict::regression;
  const bool is_worse = !pending_.empty() && change_at(pending_.back(), *band()) > 0;
  return is_worse ? Verdict::watch : Verdict::steady;
}

}  // namespace distbench
