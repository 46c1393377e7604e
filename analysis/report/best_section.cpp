#include "analysis/report/best_section.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/cells.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

bool has_rivals(const RankedProblem& problem) { return problem.entries.size() > 1; }

std::string value_in(const RankedSetting& entry, const std::string& name) {
  return entry.settings.contains(name) ? entry.settings.at(name) : "none";
}

/// A tie that is this wide shows noise, and not that the settings are alike.
std::string caution_on_ties(const RankedProblem& problem) {
  constexpr double wide_tie = 1.1;
  double widest = 1;
  for (const RankedSetting& entry : problem.entries) {
    if (entry.standing == Standing::tied)
      widest = std::max(widest, entry.seconds / problem.entries.front().seconds);
  }
  if (widest < wide_tie) return {};
  return fmt::format(" The times are so noisy that even {} is a tie; give more repeats.",
                     format_slowdown(widest));
}

std::string best_in_words(const RankedProblem& problem) {
  std::vector<std::string> words;
  for (const std::string& name : problem.varied_settings())
    words.push_back(fmt::format("{} {}", name, value_in(problem.entries.front(), name)));
  const auto tied = std::ranges::count(problem.entries, Standing::tied, &RankedSetting::standing);
  const RankedSetting& best = problem.entries.front();
  return fmt::format(
      "Of {}{}, the best is {}; {} tied with it, and {} slower.{}{}",
      counted(std::ssize(problem.entries), "setting"),
      problem.is_by_trials ? " in --tune's trials" : "", join(words, ", "), tied,
      std::ssize(problem.entries) - 1 - tied, caution_on_ties(problem),
      best.marks.empty() ? "" : fmt::format(" Do not trust its time: {}.", join(best.marks, ", ")));
}

TableBlock table_for(const RankedProblem& problem, std::size_t number) {
  const std::vector<std::string> varied = problem.varied_settings();
  std::vector<std::string> header = varied;
  header.insert(header.end(), {problem.is_by_trials ? "trials" : "repeats",
                               fmt::format("time per {}", problem.key.timed_unit()),
                               "against the best", "verdict", "marks"});
  std::vector<CellRow> rows;
  for (const RankedSetting& entry : problem.entries) {
    CellRow& row = rows.emplace_back();
    for (const std::string& name : varied) row.push_back({value_in(entry, name)});
    const double ratio = entry.seconds / problem.entries.front().seconds;
    row.insert(row.end(), {count_cell(static_cast<std::int64_t>(entry.repeats)),
                           seconds_cell(entry.seconds),
                           {format_slowdown(ratio), Estimate{ratio}, "ratio"},
                           {name_of(entry.standing)},
                           {join(entry.marks, ", ")}});
  }
  return table_of(fmt::format("settings-{}", number), header, rows);
}

bool lacks_repeats(const RankedProblem& problem) {
  return has_rivals(problem) && !problem.is_by_trials && problem.key.source != Source::simulated &&
         std::ranges::any_of(problem.entries,
                             [](const RankedSetting& entry) { return entry.repeats < 3; });
}

}  // namespace

std::vector<Block> best_tables(const std::vector<RankedProblem>& problems) {
  std::vector<Block> blocks;
  std::size_t number = 0;
  for (const RankedProblem& problem : problems) {
    if (!has_rivals(problem)) continue;
    blocks.emplace_back(Heading{3, problem.name()});
    blocks.emplace_back(Paragraph{best_in_words(problem)});
    blocks.emplace_back(table_for(problem, ++number));
  }
  if (blocks.empty()) return blocks;
  blocks.emplace_back(Paragraph{fmt::format(
      "A setting is tied if noise could explain its gap to the best, given how many there are.{}",
      std::ranges::any_of(problems, lacks_repeats)
          ? " So few repeats say little of that noise; give --repeat 3 or more."
          : "")});
  return blocks;
}

Bullets best_sentences(const std::vector<RankedProblem>& problems) {
  Bullets sentences;
  for (const RankedProblem& problem : problems) {
    if (has_rivals(problem))
      sentences.items.push_back(fmt::format("{}: {}", problem.name(), best_in_words(problem)));
  }
  return sentences;
}

Document best_report(const std::vector<RankedProblem>& problems,
                     const std::vector<std::string>& left_out) {
  std::vector<Block> blocks = best_tables(problems);
  const auto alone = std::ssize(problems) - std::ranges::count_if(problems, has_rivals);
  if (alone > 0) {
    blocks.emplace_back(Paragraph{fmt::format(
        "{} had one setting only. Measure more with --partition all or --overlap on,off, or rank a "
        "case's option with --vary NAME.",
        counted(alone, "problem"))});
  }
  if (!left_out.empty()) blocks.insert(blocks.end(), {Heading{3, "Left out"}, Bullets{left_out}});
  return {.blocks = std::move(blocks)};
}

}  // namespace distbench
