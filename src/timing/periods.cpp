#include "timing/periods.hpp"

#include <algorithm>

#include "results/statistics.hpp"

namespace distbench {
namespace {

// Of the steps' time.
constexpr double min_periodic_share = 0.01;
// Two long steps may be any two accidents.
constexpr std::size_t min_peaks = 3;

/// Whether the steps at one offset in the period, and hardly any others, are well above `usual`.
bool peaks_every(std::int64_t period, std::span<const std::int64_t> numbers,
                 std::span<const double> seconds, double usual, double min_rise_seconds) {
  std::vector<double> rises(period);
  for (std::size_t step = 0; step < numbers.size(); ++step) {
    rises[numbers[step] % period] += seconds[step] > usual + min_rise_seconds ? 1 : 0;
  }
  const std::int64_t offset = std::ranges::max_element(rises) - rises.begin();
  if (rises[offset] < min_peaks) return false;
  std::vector<double> peaks;
  for (std::size_t step = 0; step < numbers.size(); ++step) {
    if (numbers[step] % period == offset) peaks.push_back(seconds[step]);
  }
  const auto is_high =
      [threshold = std::max(usual + min_rise_seconds, (usual + median(peaks)) / 2)](double value) {
        return value > threshold;
      };
  const auto hits = std::ranges::count_if(peaks, is_high);
  const auto strays = std::ranges::count_if(seconds, is_high) - hits;
  return 10 * hits >= 9 * std::ssize(peaks) && 4 * strays <= hits;
}

/// By shared row, the gap at which every rank that has the region enters it, in the same steps.
std::vector<std::int64_t> entry_gaps(const Communicator& ranks, const StepTimeline& timeline,
                                     const SharedRows& rows) {
  // For each row, the greatest gap and first step, and then the least with their signs changed.
  std::vector<double> bounds(4 * rows.names.size(), -std::numeric_limits<double>::infinity());
  const std::vector<std::size_t> places = rows.places_of(timeline);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const StepTimeline::Row& row = timeline.rows()[index];
    if (row.first_step < 0) continue;
    // Work in the first and last steps alone has no period.
    const bool throughout = row.first_step <= row.gap && 2 * row.gap <= timeline.steps() &&
                            row.last_step + row.gap >= timeline.steps();
    const auto gap = static_cast<double>(throughout ? row.gap : 1);
    const auto first = static_cast<double>(row.first_step);
    for (double* bound = &bounds[4 * places[index]];
         const double value : {gap, first, -gap, -first}) {
      *bound = std::max(*bound, value);
      ++bound;
    }
  }
  ranks.max_in_place(bounds);
  std::vector<std::int64_t> gaps;
  for (std::size_t at = 0; at < bounds.size(); at += 4) {
    const bool agree = bounds[at] == -bounds[at + 2] && bounds[at + 1] == -bounds[at + 3];
    gaps.push_back(agree ? std::llround(bounds[at]) : 1);
  }
  return gaps;
}

/// By step and row: the most work on any rank, but the least communication, since the ranks that
/// wait for periodic work wait with its period.
std::vector<double> critical_seconds(const Communicator& ranks, const SampledSteps& sample) {
  std::vector<double> seconds = sample.row_seconds();
  const auto negate_communication = [&] {
    for (std::size_t at = 0; at < seconds.size(); ++at) {
      if (is_communication(sample.kinds[at % sample.kinds.size()])) seconds[at] = -seconds[at];
    }
  };
  negate_communication();
  if (sample.segments.empty()) std::ranges::fill(seconds, -std::numeric_limits<double>::infinity());
  ranks.max_in_place(seconds);
  negate_communication();
  return seconds;
}

}  // namespace

std::optional<std::int64_t> period_of(std::span<const std::int64_t> numbers,
                                      std::span<const double> seconds, double min_rise_seconds) {
  if (numbers.size() < 2 * min_peaks) return std::nullopt;
  std::vector<double> sorted(seconds.begin(), seconds.end());
  std::ranges::sort(sorted);
  // Below the median, which falls between the two levels if the period is two.
  const double usual = sorted[sorted.size() / 4];
  min_rise_seconds = std::max(min_rise_seconds, usual / 4);
  if (sorted.end()[-std::ptrdiff_t{min_peaks}] <= usual + min_rise_seconds) return std::nullopt;
  for (std::int64_t period = 2; period <= std::ssize(numbers) / 2; ++period) {
    if (peaks_every(period, numbers, seconds, usual, min_rise_seconds)) return period;
  }
  return std::nullopt;
}

Periods find_periods(const Communicator& ranks, const StepTimeline& timeline,
                     const SharedRows& rows, const SampledSteps& sample) {
  double own_seconds = 0;
  for (const StepTimeline::Row& row : timeline.rows()) own_seconds += row.seconds;
  const double all_seconds = ranks.max(own_seconds);
  const double step_seconds = all_seconds / ranks.max(static_cast<double>(timeline.steps()));
  const std::vector<std::int64_t> gaps = entry_gaps(ranks, timeline, rows);
  const std::vector<double> critical = critical_seconds(ranks, sample);
  Periods periods;
  for (std::size_t row = 0; row < rows.names.size(); ++row) {
    if (rows.seconds[row] <= min_periodic_share * all_seconds) continue;
    std::vector<double> seconds;
    for (std::size_t at = row; at < critical.size(); at += gaps.size())
      seconds.push_back(critical[at]);
    const std::optional<std::int64_t> period =
        gaps[row] > 1 ? gaps[row] : period_of(sample.numbers, seconds, step_seconds / 10);
    if (!period) continue;
    periods.regions.push_back(rows.names[row]);
    periods.steps.push_back(*period);
  }
  return periods;
}

}  // namespace distbench
