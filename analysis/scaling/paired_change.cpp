#include "analysis/scaling/paired_change.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "results/statistics.hpp"

namespace distbench {
namespace {

constexpr double interval_tail = 0.005;
/// On each side, at each look. It is small, since there may be forty of them.
constexpr double false_change_tail = 0.0005;

/// The chance that a fair coin disagrees with us in at most `against` of `tosses`.
double sign_test(std::size_t against, std::size_t tosses) {
  double log_term = -static_cast<double>(tosses) * std::log(2.0);
  double chance = 0;
  for (std::size_t count = 0; count <= against; ++count) {
    chance += std::exp(log_term);
    log_term += std::log(static_cast<double>(tosses - count) / static_cast<double>(count + 1));
  }
  return chance;
}

/// Launches that jump between two speeds can fool Student's t, but not a count of signs.
bool agree_in_sign(std::span<const double> changes, double change) {
  const auto against = static_cast<std::size_t>(
      std::ranges::count_if(changes, [&](double one) { return one * change <= 0; }));
  return against == 0 || sign_test(against, changes.size()) < 1.0 / 32;
}

}  // namespace

PairedChange judge_pairs(std::span<const double> ratios, std::size_t points) {
  if (ratios.empty()) return {};
  std::vector<double> changes(ratios.size());
  std::ranges::transform(ratios, changes.begin(), [](double ratio) { return std::log(ratio); });
  std::ranges::sort(changes);
  // Tukey and McLaughlin's trimmed mean, which a fifth of spikes on each side cannot move far.
  const std::size_t trimmed = changes.size() / 5;
  const auto middle = std::span(changes).subspan(trimmed, changes.size() - 2 * trimmed);
  const double change = mean(middle);
  PairedChange judged{changes.size(), {std::exp(change)}};
  if (middle.size() < 2) return judged;

  std::vector<double> winsorised = changes;
  for (double& one : winsorised) one = std::clamp(one, middle.front(), middle.back());
  const auto kept = static_cast<double>(middle.size());
  const double error = spread_over_ranks(winsorised).deviation *
                       std::sqrt(static_cast<double>(changes.size()) / (kept * (kept - 1)));
  const int freedom = static_cast<int>(middle.size()) - 1;
  const double margin = student_t_above(interval_tail, freedom) * error;
  judged.ratio.interval = {std::exp(change - margin), std::exp(change + margin)};

  const double floor = std::log1p(min_sure_change);
  const double tail = false_change_tail / static_cast<double>(std::max<std::size_t>(points, 1));
  if (std::abs(change) + margin < floor) {
    judged.outcome = Outcome::same;
  } else if (std::abs(change) >= floor && agree_in_sign(changes, change) &&
             std::abs(change) > student_t_above(tail, freedom) * error) {
    judged.outcome = change > 0 ? Outcome::slower : Outcome::faster;
  }
  return judged;
}

}  // namespace distbench
