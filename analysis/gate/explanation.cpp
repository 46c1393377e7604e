#include "analysis/gate/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>

#include "results/statistics.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

using PartValues = std::map<std::string_view, std::vector<double>>;

/// A part that accounts for less of a step's growth is not worth naming.
constexpr double min_share_of_growth = 0.25;

PartValues part_values(const History& history, const SampleList& samples) {
  PartValues values;
  for (const Sample* sample : samples) {
    for (const Part& part : sample->parts)
      values[history.part_names()[part.name]].push_back(part.value);
  }
  return values;
}

double grown_seconds(const Growth& growth) { return growth.seconds_after - growth.seconds_before; }

/// Of the parts whose names start with `kind` and then `family`, and that have no children.
std::optional<Growth> largest_growth(const PartValues& before, const PartValues& after,
                                     std::string_view kind, std::string_view family,
                                     double minimum) {
  std::optional<Growth> largest;
  for (const auto& [name, values] : after) {
    if (!name.starts_with(kind) || !name.substr(kind.size()).starts_with(family)) continue;
    const std::string children = fmt::format("{}/", name);
    const auto child = after.lower_bound(children);
    if (child != after.end() && child->first.starts_with(children)) continue;
    const auto earlier = before.find(name);
    const Growth growth{std::string(name.substr(kind.size())),
                        earlier == before.end() ? 0 : median(earlier->second), median(values)};
    if (grown_seconds(growth) > (largest ? grown_seconds(*largest) : minimum)) largest = growth;
  }
  return largest;
}

/// For a series with no kernels of its own: its runner's profiles, from either side of the change.
std::optional<Growth> growth_in_profiles(const History& history, const Judgement& judgement) {
  const Revision& good = *judgement.last_good->run->revision;
  const Revision& bad = *judgement.first_bad->run->revision;
  const Revision& latest = *judgement.latest.sample->run->revision;
  std::optional<Growth> largest;
  double max_seconds = 0;
  for (const HistorySeries& series : history.series()) {
    if (series.source != profile_source || series.runner != judgement.series->runner ||
        !series.metric.name.starts_with(kernel_part)) {
      continue;
    }
    const Sample* before = nullptr;
    const Sample* after = nullptr;
    for (const Sample* sample : series.samples) {
      const Revision& at = *sample->run->revision;
      const bool same_line =
          at.origin.pull_request == bad.origin.pull_request && at.on_main == bad.on_main;
      if (at.on_main && at.place <= good.place && at.place < bad.place) before = sample;
      if (same_line && at.place >= bad.place && at.place <= latest.place) after = sample;
    }
    if (before == nullptr || after == nullptr || after->parts.empty()) continue;
    const double share = 1 - before->value / after->value;
    const double seconds = share * after->parts.front().value;
    if (100 * share < floor_percent || seconds <= max_seconds) continue;
    max_seconds = seconds;
    largest = {series.metric.name.substr(kernel_part.size()), before->value, after->value, true};
  }
  return largest;
}

std::optional<double> ceiling_fall(const PartValues& before, const PartValues& after,
                                   double percent) {
  if (!before.contains(ceiling_part) || !after.contains(ceiling_part)) return std::nullopt;
  const std::vector<double>& usual = before.at(ceiling_part);
  const double level = median(usual);
  std::vector<double> distances;
  distances.reserve(usual.size());
  for (const double ceiling : usual) distances.push_back(std::abs(ceiling / level - 1));
  const double ratio = median(after.at(ceiling_part)) / level;
  // By half as much as the series or more, and by more than the ceiling does from run to run.
  const double minimum =
      std::max(std::log1p(percent / 100) / 2, 2 * deviation_per_mad * median(distances));
  return -std::log(ratio) >= minimum ? std::optional(100 * (ratio - 1)) : std::nullopt;
}

/// A time or a rate, and not a size or a count.
bool is_a_speed(const Metric& metric) {
  static const std::regex speeds(R"(s|s/.*|.*/(s|day|ns)|.*(ps|pd|hz))", std::regex::icase);
  return metric.unit.size() < 100 && std::regex_match(metric.unit, speeds);
}

std::string growth_sentence(std::string_view kind, const Growth& growth) {
  return fmt::format("The {} {} grew from {} to {} per {}.", kind, shortened(growth.name, 100),
                     format_seconds(growth.seconds_before), format_seconds(growth.seconds_after),
                     growth.per_call ? "call, in the profiles" : "step");
}

std::string commit_sentence(const Judgement& judgement) {
  const Origin& bad = judgement.first_bad->run->revision->origin;
  const Origin& good = judgement.last_good->run->origin;
  const std::string first =
      fmt::format("First bad commit: {}{}", short_commit(bad.commit),
                  bad.message.empty() ? "" : fmt::format(" \"{}\"", shortened(bad.message, 80)));
  if (good.commit == bad.commit) return first + ", though an earlier launch of it was good.";
  if (!is_range(judgement)) return first + ".";
  return fmt::format("{}, or one with no run in {}..{}.", first, short_commit(good.commit),
                     short_commit(bad.commit));
}

std::string paired_account(const Judgement& judgement) {
  const PairedSample& paired = *judgement.paired;
  const Metric& metric = judgement.series->metric;
  return fmt::format("In a paired run it took {}, and {} took {} on the same machine ({})",
                     format_value(judgement.latest.sample->value, metric.unit),
                     short_commit(paired.against->origin.commit),
                     format_value(paired.old_value, metric.unit),
                     format_change(paired.percent, metric));
}

std::string evidence_sentence(const Judgement& judgement) {
  if (judgement.paired) {
    return paired_account(judgement) + (judgement.settlement == Tracker::Settlement::convicted
                                            ? ", so the code is at fault."
                                            : ", which does not settle it.");
  }
  const std::string launches =
      judgement.bad_runs == 1 ? "once" : fmt::format("in {} launches", judgement.bad_runs);
  if (judgement.is_doubted) {
    return "The baseline's own last run jumped too, and is unconfirmed. Rerun that commit to "
           "settle it.";
  }
  if (judgement.latest.verdict == Verdict::regression) {
    return fmt::format("Seen {}{}.", launches,
                       judgement.is_proven ? ", and confirmed by a paired run" : "");
  }
  return fmt::format("Seen {}; {} would confirm it.", launches,
                     judgement.latest.band->rule == RuleKind::fixed
                         ? "only a rerun of the same commit"
                         : "another launch at a like size");
}

}  // namespace

std::string format_change(double percent, const Metric& metric) {
  if (std::isinf(percent)) return percent > 0 ? "worse, from zero" : "better, from zero";
  const double ratio = Direction{metric.higher_is_better}.ratio_of(percent);
  if (ratio < 1e-12) return percent > 0 ? "worse, to zero" : "better, to zero";
  const std::optional<std::string> factor = format_factor(ratio);
  if (!factor) return format_signed_percent(percent);
  if (is_a_speed(metric)) return *factor + (percent > 0 ? " slower" : " faster");
  return *factor + (percent > 0 ? " worse" : " better");
}

std::string format_value(double value, const std::string& unit) {
  if (std::abs(value) < 1e-100) return trim("0 " + unit);
  if (unit == "s" || unit.starts_with("s/")) return format_seconds(value) + unit.substr(1);
  if (unit == "B" || unit.starts_with("B/")) return format_quantity(value, unit);
  return trim(fmt::format("{} {}", format_number(value), unit));
}

bool is_range(const Judgement& judgement) {
  const Origin& bad = judgement.first_bad->run->revision->origin;
  const std::string& good = judgement.last_good->run->origin.commit;
  return good != bad.commit && good != bad.parent;
}

std::string excuse_for(const Judgement& judgement) {
  return fmt::format("{} is {} against its baseline, but the code is not at fault: {}. {}.",
                     judgement.series->label(),
                     format_change(judgement.percent, judgement.series->metric),
                     judgement.latest.band->rule == RuleKind::fixed
                         ? "the machine changed, or so few runs were lucky"
                         : "the machine changed",
                     paired_account(judgement));
}

Explanation explain(const History& history, const Judgement& judgement) {
  Explanation explanation;
  const PartValues before = part_values(history, judgement.baseline);
  const PartValues after = part_values(history, judgement.present);
  const double minimum =
      min_share_of_growth *
      (judgement.value - judgement.direction().value_of(judgement.latest.band->level));
  if (!before.empty() && minimum > 0) {
    explanation.region = largest_growth(before, after, region_part, "step/", minimum);
    explanation.kernel = largest_growth(before, after, kernel_part, "", minimum);
  }
  if (after.empty()) explanation.kernel = growth_in_profiles(history, judgement);
  // A paired run has the machine in both of its sides.
  if (minimum > 0 && !judgement.is_proven)
    explanation.ceiling_percent = ceiling_fall(before, after, judgement.percent);
  const std::vector<std::string> usual = split(*judgement.baseline.back()->note, ' ');
  for (const std::string& code : split(*judgement.latest.sample->note, ' ')) {
    if (!code.empty() && !code.starts_with(paired_code) && std::ranges::count(usual, code) == 0)
      explanation.new_warnings.push_back(code);
  }
  return explanation;
}

std::vector<std::string> sentences_on(const Judgement& judgement, const Explanation& explanation) {
  const Band& band = *judgement.latest.band;
  const std::string& unit = judgement.series->metric.unit;
  std::vector<std::string> sentences{
      fmt::format("From {} to {}; the {} rule, over {}, flags {:.1f}% or more.",
                  format_value(judgement.direction().value_of(band.level), unit),
                  format_value(judgement.value, unit), to_text(band.rule),
                  counted(static_cast<std::int64_t>(band.runs), "baseline run"),
                  *judgement.detectable_percent()),
      commit_sentence(judgement), evidence_sentence(judgement)};
  const Revision& since = *judgement.present.front()->run->revision;
  if (&since != judgement.first_bad->run->revision && judgement.present.size() > 1) {
    sentences.push_back(
        fmt::format("It has had this size since {}.", short_commit(since.origin.commit)));
  }
  if (explanation.region) sentences.push_back(growth_sentence("region", *explanation.region));
  if (explanation.kernel) sentences.push_back(growth_sentence("kernel", *explanation.kernel));
  if (explanation.ceiling_percent) {
    sentences.push_back(
        fmt::format("The machine changed: its copy ceiling fell by {:.1f}% at the same time.",
                    -*explanation.ceiling_percent));
  }
  if (!explanation.new_warnings.empty()) {
    sentences.push_back(fmt::format("New warnings: {}.", join(explanation.new_warnings, ", ")));
  }
  if (const std::string& slowdown = *judgement.latest.sample->injected_slowdown;
      !slowdown.empty()) {
    sentences.push_back(fmt::format("It ran with --inject-slowdown {}.", slowdown));
  }
  return sentences;
}

}  // namespace distbench
