#include "analysis/report/paired_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

std::string verdict_in_words(Outcome outcome) {
  if (outcome == Outcome::undecided) return "It is undecided whether the new command is slower";
  if (outcome == Outcome::same)
    return fmt::format("The new command is the same within {:g}%", 100 * min_sure_change);
  return fmt::format("The new command is {}", name_of(outcome));
}

/// In the terms of the change itself, where it can be.
std::string interval_text(const Estimate& ratio) {
  if (!ratio.interval) return {};
  if (format_factor(ratio.value) && (ratio.low() > 1 || ratio.high() < 1)) {
    const Estimate factor = ratio.value > 1 ? ratio : distbench::ratio({1, Interval{1, 1}}, ratio);
    return fmt::format(" ({} to {})", format_number(factor.low()), format_number(factor.high()));
  }
  return fmt::format(" ({} to {})", format_slowdown(ratio.low()), format_slowdown(ratio.high()));
}

std::vector<std::string> cautions_on(const PairedRun& run) {
  const auto any = [&](auto holds) {
    return std::ranges::any_of(run.points, [&](const PairedPoint& point) {
      return holds(point, *point.new_points.front()) || holds(point, *point.old_points.front());
    });
  };
  std::vector<std::string> cautions = run.left_out;
  if (any([](const PairedPoint& point, const Point&) { return point.uses_own_time; }))
    cautions.emplace_back("The times are those that the program printed, which --metric found.");
  if (any([](const PairedPoint& point, const Point& launch) {
        return !point.uses_own_time && has_warning(launch, warning_code::wall_time);
      })) {
    cautions.emplace_back("The times are of whole launches, by the wall, so there are no regions.");
  }
  if (any([](const PairedPoint&, const Point& launch) { return is_crowded(launch); }))
    cautions.emplace_back(
        "Ranks or threads shared a core or a GPU, which may hide or make a change.");
  return cautions;
}

}  // namespace

std::string describe_paired_change(const PairedChange& change) {
  return fmt::format("{}{} in {}", format_slowdown(change.ratio.value), interval_text(change.ratio),
                     counted(static_cast<std::int64_t>(change.pairs), "pair"));
}

std::string describe_region_growth(const PairedPoint& point) {
  if (!point.region) return {};
  return fmt::format(
      "The region {} grew from {} to {} per {}.", point.region->name,
      point.region->old_seconds > 0 ? format_seconds(point.region->old_seconds) : "0",
      format_seconds(point.region->new_seconds), point.key().timed_unit());
}

Document paired_report(const PairedRun& run) {
  const PairedPoint* leading = run.leading_point();
  if (leading == nullptr) return {};
  const bool has_several = run.points.size() > 1;
  Document document{
      .blocks = {Paragraph{trim(fmt::format(
          "{}: {}{}. {}", verdict_in_words(run.outcome()), describe_paired_change(leading->change),
          has_several ? ", for " + describe_point(leading->key()) : "",
          describe_region_growth(*leading)))}}};
  Table table{
      .header = {"verdict", "old", "new", "change (99% interval)", "region that grew", "point"}};
  for (const PairedPoint& point : run.points) {
    table.rows.push_back({name_of(point.change.outcome), format_seconds(point.old_seconds),
                          format_seconds(point.new_seconds), describe_paired_change(point.change),
                          point.region ? point.region->name : "-", describe_settings(point.key())});
  }
  document.blocks.emplace_back(TableBlock{std::move(table), Alignment::left});
  if (Bullets cautions{cautions_on(run)}; !cautions.items.empty())
    document.blocks.emplace_back(std::move(cautions));
  return document;
}

}  // namespace distbench
