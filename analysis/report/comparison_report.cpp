#include "analysis/report/comparison_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/point_names.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

std::vector<std::string> row_of(const Change& change) {
  const auto seconds = [](double value) { return value > 0 ? format_seconds(value) : "-"; };
  const std::optional<Estimate>& ratio = change.ratio;
  return {change.name,
          seconds(change.before_seconds),
          seconds(change.after_seconds),
          ratio ? format_slowdown(ratio->value) : "-",
          ratio && ratio->interval ? fmt::format("{} to {}", format_slowdown(ratio->low()),
                                                 format_slowdown(ratio->high()))
                                   : "-",
          name_of(change.outcome)};
}

std::string outcome_counts(const Comparison& comparison) {
  std::vector<std::string> counts;
  for (const Outcome outcome :
       {Outcome::slower, Outcome::faster, Outcome::same, Outcome::undecided}) {
    const auto count = std::ranges::count(
        comparison.points, outcome,
        [](const PointComparison& point) { return point.changes.front().outcome; });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name_of(outcome)));
  }
  std::string text =
      fmt::format("Compared {}{}{}.", counted(std::ssize(comparison.points), "point"),
                  counts.empty() ? "" : ": ", join(counts, ", "));
  if (!comparison.left_out.empty())
    text += fmt::format(" Left out {}.", comparison.left_out.size());
  return text;
}

}  // namespace

Document comparison_report(const Comparison& comparison) {
  Document document{.blocks = {Paragraph{outcome_counts(comparison)}}};
  std::vector<Block>& blocks = document.blocks;
  bool any_single = false;
  for (const PointComparison& point : comparison.points) {
    any_single = any_single || std::min(point.launches_before, point.launches_after) == 1;
    blocks.emplace_back(Heading{3, describe_key(point.point->key)});
    TableBlock block{
        {{"region", fmt::format("before ({}×)", point.launches_before),
          fmt::format("after ({}×)", point.launches_after), "change", "interval", "verdict"}}};
    for (const Change& change : point.changes) block.table.rows.push_back(row_of(change));
    blocks.emplace_back(block);
    if (!point.marks.empty()) {
      blocks.emplace_back(
          Bullets{{fmt::format("Do not trust these times: {}.", join(point.marks, ", "))}});
    }
  }
  if (!comparison.left_out.empty()) {
    blocks.emplace_back(Heading{3, "Left out"});
    blocks.emplace_back(Bullets{comparison.left_out});
  }
  if (any_single) {
    blocks.emplace_back(Paragraph{fmt::format(
        "One launch's interval leaves out how launches differ. A change under {:.0f}% takes two "
        "or more launches on each side, and on a noisy machine so does a larger one.",
        100 * min_sure_change)});
  }
  return document;
}

}  // namespace distbench
