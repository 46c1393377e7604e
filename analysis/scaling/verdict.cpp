#include "analysis/scaling/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/scaling/cautions.hpp"
#include "analysis/scaling/cost.hpp"
#include "analysis/scaling/diagnosis.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

using Sentences = std::vector<std::string>;

// A smaller loss than this, as a share of the step, is not worth a cause.
constexpr double min_loss = 0.02;

bool scales_well(const SeriesPoint& point) { return is_good(point.efficiency->value); }

std::string efficiency_at(const SeriesPoint& point, const Series& series) {
  return fmt::format("{} at {}", format_percent(point.efficiency->value),
                     series.count(point.ranks));
}

void say_reach(Sentences& sentences, const Series& series) {
  const std::vector<SeriesPoint>& points = series.points;
  const std::string baseline = series.count(points.front().ranks);
  const auto poor = std::ranges::find_if_not(points, scales_well);
  const SeriesPoint& last = points.back();
  const double good = 100 * good_efficiency;
  if (poor == points.end()) {
    sentences.push_back(fmt::format(
        "Scales to {}, the most measured, at {:.0f}% efficiency or better: {} there, against {}.",
        series.count(last.ranks), good, format_percent(last.efficiency->value), baseline));
  } else {
    std::string fall = efficiency_at(*poor, series);
    if (&*poor != &last) fall += ", and " + efficiency_at(last, series);
    sentences.push_back(
        poor == points.begin() + 1
            ? fmt::format("Does not scale past its baseline of {} at {:.0f}% efficiency: it is {}.",
                          baseline, good, fall)
            : fmt::format("Scales to {} at {:.0f}% efficiency or better, against {}. It is {}.",
                          series.count(poor[-1].ranks), good, baseline, fall));
    const auto recovered = std::find_if(points.rbegin(), std::reverse_iterator(poor), scales_well);
    if (recovered.base() != poor) {
      sentences.push_back(fmt::format("It recovers to {}.", efficiency_at(*recovered, series)));
    }
  }

  const auto doubtful = std::ranges::find_if(points, [](const SeriesPoint& point) {
    return !is_good(point.efficiency->low()) && is_good(point.efficiency->high());
  });
  if (doubtful != points.end() && doubtful <= poor) {
    sentences.push_back(fmt::format(
        "At {} the interval, {} to {}, is too wide to be sure.", series.count(doubtful->ranks),
        format_percent(doubtful->efficiency->low()), format_percent(doubtful->efficiency->high())));
  }
}

void say_cause(Sentences& sentences, const Series& series) {
  const SeriesPoint& point = series.points.back();
  const std::string ranks = series.count(point.ranks);
  const Estimate& efficiency = *point.efficiency;
  if (efficiency.low() > 1 + min_loss) {
    sentences.push_back(fmt::format("At {} it is superlinear.", ranks));
    return;
  }
  if (efficiency.value > 1 - min_loss || efficiency.high() >= 1) {
    sentences.push_back(fmt::format("No loss stands out from the noise at {}.", ranks));
    return;
  }
  const std::optional<TimeSplit> loss = split_loss(point, series);
  if (!loss) {
    sentences.emplace_back("It has no regions, so the cause of the loss is unknown.");
    return;
  }
  const Cause cause = loss->largest();
  const bool offset = (*loss)[cause] > loss->total() * 1.0005;
  sentences.push_back(fmt::format(
      fmt::runtime(offset ? "The largest cause of loss at {} is {}: {} per step, which gains "
                            "elsewhere cut to {}."
                          : "The largest cause of loss at {} is {}: {} of the {} lost per step."),
      ranks,
      cause == Cause::compute ? "slower compute"
      : cause == Cause::other
          ? (find_region(*point.typical, "step/io") != nullptr ? "I/O, or time outside every region"
                                                               : "time outside every region")
          : name_of(cause),
      format_seconds((*loss)[cause]), format_seconds(loss->total())));
  sentences.push_back(explain(cause, point, series));
  if (cause != Cause::imbalance && (*loss)[Cause::imbalance] > min_loss * point.seconds.value) {
    sentences.push_back(blame_rank(point).value_or(""));
  }
}

}  // namespace

std::string verdict_of(const Series& series) {
  Sentences sentences;
  if (series.scales()) {
    say_reach(sentences, series);
    say_cause(sentences, series);
  } else if (series.points.empty()) {
    sentences.emplace_back("No point can be compared with another, so scaling is unknown.");
  } else {
    const SeriesPoint& only = series.points.front();
    sentences.push_back(fmt::format("There is a time for {} alone, so scaling is unknown.",
                                    series.count(only.ranks)));
    sentences.push_back(blame_rank(only).value_or(""));
  }
  for (const std::string& doubt : grave_cautions(series)) sentences.push_back(doubt);
  std::erase(sentences, "");
  return join(sentences, " ");
}

}  // namespace distbench
