#include "analysis/gate/gate_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/gate/explanation.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

std::string rule_description(RuleKind kind, const Rule& rule) {
  if (kind == RuleKind::sigma) {
    return fmt::format("sigma, the mean ± {:g}σ of up to {} main runs, with no confirmation",
                       rule.sigmas(), max_baseline_runs);
  }
  if (kind == RuleKind::robust) {
    return fmt::format(
        "robust, by each series' own noise with a {:g}% floor, confirmed by another launch",
        floor_percent);
  }
  return fmt::format("fixed {:g}%{}, confirmed only by a rerun of the same commit", floor_percent,
                     rule.kind() == RuleKind::fixed
                         ? ""
                         : fmt::format(" (under {} baseline runs)", min_baseline_runs));
}

void add_flagged(std::vector<Block>& blocks, const History& history, const GateCheck& check,
                 Verdict verdict, const char* title) {
  if (check.count(verdict) > 0) blocks.emplace_back(Heading{3, title});
  for (const Judgement& judgement : check.judgements) {
    if (judgement.latest.verdict != verdict) continue;
    blocks.emplace_back(Paragraph{
        .text = join(sentences_on(judgement, explain(history, judgement)), " "),
        .lead =
            fmt::format("{} {} (id {})", format_change(judgement.percent, judgement.series->metric),
                        judgement.series->label(), judgement.series->id())});
  }
}

TableBlock judgements_table(const GateCheck& check) {
  Table table{.header = {"id", "verdict", "change", "smallest detectable", "rule", "baseline runs",
                         "value", "series"}};
  for (const Judgement& judgement : check.judgements) {
    const std::optional<Band>& band = judgement.latest.band;
    table.rows.push_back(
        {judgement.series->id(), std::string(to_text(judgement.latest.verdict)),
         band ? format_change(judgement.percent, judgement.series->metric) : "-",
         band ? fmt::format("{:.1f}%", *judgement.detectable_percent()) : "-",
         band ? std::string(to_text(band->rule)) : "-", std::to_string(band ? band->runs : 0),
         format_value(judgement.value, judgement.series->metric.unit), judgement.series->label()});
  }
  return {std::move(table), Alignment::left};
}

}  // namespace

std::string headline_of(const GateCheck& check) {
  std::vector<std::string> counts{counted(check.count(Verdict::regression), "regression"),
                                  fmt::format("{} to watch", check.count(Verdict::watch))};
  if (const auto fresh = check.count(Verdict::fresh); fresh > 0)
    counts.push_back(fmt::format("{} new", fresh));
  if (!check.failures.empty()) counts.push_back(counted(std::ssize(check.failures), "problem"));
  return fmt::format("Compared {} series of {} with {}: {}. The gate {}.", check.compared(),
                     check.target.head_name, check.target.base_name, join(counts, ", "),
                     check.passes() ? "passes" : "fails");
}

std::vector<std::string> rules_in_force(const GateCheck& check) {
  std::vector<std::string> sentences;
  for (const RuleKind kind : {RuleKind::robust, RuleKind::sigma, RuleKind::fixed}) {
    const auto series = std::ranges::count_if(check.judgements, [&](const Judgement& judgement) {
      return judgement.latest.band && judgement.latest.band->rule == kind;
    });
    if (series == 0) continue;
    sentences.push_back(
        fmt::format("Rule for {} series: {}.", series, rule_description(kind, check.rule)));
  }
  if (sentences.empty())
    sentences.emplace_back("No rule is in force, since no series has a baseline.");
  return sentences;
}

Document check_report(const History& history, const GateCheck& check) {
  std::vector<std::string> notes = rules_in_force(check);
  notes.insert(notes.end(), check.notes.begin(), check.notes.end());
  Document document{.blocks = {Heading{3, headline_of(check)}, Bullets{notes}}};
  std::vector<Block>& blocks = document.blocks;
  if (!check.failures.empty()) {
    Bullets failures;
    for (const Failure& failure : check.failures) {
      const bool has_id = failure.is_acceptable();
      failures.items.push_back(failure.text() +
                               (has_id ? fmt::format(" (id {})", failure.series->id()) : ""));
    }
    blocks.insert(blocks.end(), {Heading{3, "Problems"}, failures});
  }
  add_flagged(blocks, history, check, Verdict::regression, "Regressions");
  add_flagged(blocks, history, check, Verdict::watch, "To watch");
  if (check.count(Verdict::regression) > 0 ||
      std::ranges::any_of(check.failures, &Failure::is_acceptable)) {
    const std::int64_t pull_request = check.target.head->origin.pull_request;
    blocks.emplace_back(Paragraph{fmt::format(
        "If a change is meant, record it: distbench-report accept HISTORY ID{} --reason TEXT",
        pull_request == 0 ? "" : fmt::format(" --pr {}", pull_request))});
  }
  if (!check.judgements.empty()) {
    blocks.insert(blocks.end(), {Heading{3, "Every series (a positive change is worse)"},
                                 judgements_table(check)});
  }
  return document;
}

Document changes_report(const History& history, const std::vector<ChangePoint>& changes) {
  Document document{
      .blocks = {
          Heading{3, fmt::format("{} of {:g}% or more in {} on main. A positive change is worse.",
                                 counted(std::ssize(changes), "change"), floor_percent,
                                 counted(std::ssize(history.main()), "measured commit"))}}};
  Table table{.header = {"commit", "after", "change", "from", "to", "series"}};
  Bullets accepted;
  for (const ChangePoint& change : changes) {
    const std::string& unit = change.series->metric.unit;
    const std::string commit = short_commit(change.first_after->run->origin.commit);
    table.rows.push_back({commit, short_commit(change.last_before->run->origin.commit),
                          format_change(change.percent, change.series->metric),
                          format_value(change.before, unit), format_value(change.after, unit),
                          change.series->label()});
    if (change.acceptance != nullptr) {
      accepted.items.push_back(fmt::format("Accepted, {} at {}: {}", change.series->label(), commit,
                                           change.acceptance->reason));
    }
  }
  if (!changes.empty()) document.blocks.emplace_back(TableBlock{std::move(table), Alignment::left});
  if (!accepted.items.empty()) document.blocks.emplace_back(std::move(accepted));
  return document;
}

}  // namespace distbench
