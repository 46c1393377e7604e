#include "analysis/scaling/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "analysis/scaling/comparison.hpp"
#include "results/statistics.hpp"

namespace distbench {
namespace {

constexpr double false_calls_per_ranking = 0.05;
/// Fewer say less of the noise than our usual assumption does.
constexpr int min_freedom = 2;
constexpr int ample_freedom = 200;
/// Settings that are this close are tied, however well that is known.
constexpr double min_gap = 0.001;
/// A repeat is a spike if it is above its entry's median by so many times the usual distance.
constexpr double spike_distances = 10;

/// An entry's logarithms.
struct LogTimes {
  std::vector<double> values;
  double centre = 0;
  /// What each repeat's own interval says of its variance.
  double within = 0;

  explicit LogTimes(std::span<const Estimate> repeats) {
    for (const Estimate& repeat : repeats) {
      values.push_back(std::log(repeat.value));
      within += std::pow(repeat.relative_error(), 2) / static_cast<double>(repeats.size());
    }
    centre = median(values);
  }

  [[nodiscard]] double squares() const {
    return std::pow(spread_over_ranks(values).deviation, 2) * static_cast<double>(values.size());
  }

  /// Of the median, whose variance is up to π/2 of a mean's.
  [[nodiscard]] double variance(double pooled) const {
    const auto count = static_cast<double>(values.size());
    return std::max(pooled, within) * (count < 3 ? 1 : std::numbers::pi / 2) / count;
  }
};

/// One spike would otherwise make every entry a tie. The medians pass over them anyway.
void drop_spikes(std::vector<LogTimes>& entries) {
  std::vector<double> distances;
  for (const LogTimes& entry : entries) {
    for (const double value : entry.values) {
      if (value != entry.centre) distances.push_back(std::abs(value - entry.centre));
    }
  }
  if (distances.empty()) return;
  const double limit = std::max(2 * min_sure_change, spike_distances * median(distances));
  for (LogTimes& entry : entries) {
    if (entry.values.size() > 2)
      std::erase_if(entry.values, [&](double value) { return value > entry.centre + limit; });
  }
}

/// One repeat's variance, and its degrees of freedom.
std::pair<double, int> pooled_variance(std::span<const LogTimes> entries) {
  double squares = 0;
  int freedom = 0;
  for (const LogTimes& entry : entries) {
    squares += entry.squares();
    freedom += static_cast<int>(entry.values.size()) - 1;
  }
  if (freedom >= min_freedom) return {squares / freedom, std::min(freedom, ample_freedom)};
  return {std::max(squares, std::pow(min_sure_change / 2, 2)), ample_freedom};
}

}  // namespace

const char* name_of(Standing standing) {
  return std::array{"best", "tied", "slower"}.at(static_cast<std::size_t>(standing));
}

std::vector<Ranked> rank_entries(std::span<const std::vector<Estimate>> entries, bool is_noiseless,
                                 std::optional<std::size_t> winner) {
  std::vector<LogTimes> logs(entries.begin(), entries.end());
  drop_spikes(logs);
  const auto [variance, freedom] = pooled_variance(logs);
  const auto count = static_cast<double>(entries.size());
  // Any entry may come out fastest, so every ordered pair is a chance of a false call.
  const double quantile =
      student_t_above(false_calls_per_ranking / std::max(count * (count - 1), 2.0), freedom);
  const LogTimes& best =
      winner ? logs[*winner] : *std::ranges::min_element(logs, {}, &LogTimes::centre);

  std::vector<Ranked> ranked;
  for (std::size_t place = 0; place < entries.size(); ++place) {
    const LogTimes& entry = logs[place];
    const double margin =
        is_noiseless ? 0 : quantile * std::sqrt(entry.variance(variance) + best.variance(variance));
    const bool is_slower = entry.centre - best.centre > std::max(margin, min_gap);
    ranked.push_back({pool(entries[place]).value, &entry == &best ? Standing::best
                                                  : is_slower     ? Standing::slower
                                                                  : Standing::tied});
  }
  return ranked;
}

}  // namespace distbench
