#include "analysis/scaling/best_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

constexpr const char* precision_name = "precision";

struct Field {
  std::map<Settings, std::vector<Estimate>> repeats;
  std::map<Settings, std::set<std::string>> marks;
  std::optional<Settings> winner;
};

bool is_a_setting(const std::string& name, const PointKey& key, const ProblemRule& rule) {
  if (std::ranges::count(rule.kept_apart, name) > 0) return false;
  return std::ranges::count(rule.varied, name) > 0 || (!key.is_a_case() && name != precision_name);
}

PointKey problem_of(const PointKey& key, const ProblemRule& rule) {
  PointKey problem;
  static_cast<Problem&>(problem) = key;
  static_cast<Hardware&>(problem) = key;
  problem.source = key.source;
  problem.ranks = key.ranks;
  problem.threads = key.threads;
  std::erase_if(problem.options,
                [&](const auto& option) { return is_a_setting(option.first, key, rule); });
  if (!is_a_setting(precision_name, key, rule)) problem.precision = key.precision;
  // Times per run and per step, or by the wall, are not of one thing.
  for (const char* flag : {step_flag, "timed"}) {
    if (key.flags.contains(flag)) problem.flags[flag] = key.flags.at(flag);
  }
  return problem;
}

void add_setting(Settings& settings, const Setting& setting) {
  settings["partition"] = to_text(setting.partition);
  settings["transport"] = setting.transport;
  settings["overlap"] = setting.overlap ? "on" : "off";
}

Settings settings_of(const Point& point, const PointKey& problem, const Results& results) {
  const PointKey& key = point.key;
  Settings settings{{"partition", to_text(key.partition)},
                    {"ranks_per_node", std::to_string(key.ranks_per_node)},
                    {"build", build_of(point, results).substr(0, 8)},
                    {"arguments", fact_of(results, point.launch_id, arguments_fact)},
                    {"slowdown", point.injected_slowdown},
                    {"crowded", is_crowded(point) ? "yes" : ""},
                    {precision_name, problem.precision.empty() ? key.precision : ""}};
  if (key.is_a_case()) {
    add_setting(settings, setting_of(key));
    settings["backend"] = key.backend;
  }
  for (const auto& [name, value] : key.flags) {
    if (name != tune_flag && !problem.flags.contains(name)) settings[name] = value;
  }
  std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
  for (const auto& [name, value] : key.options) {
    if (!problem.options.contains(name))
      settings[settings.contains(name) ? "set." + name : name] = value;
  }
  return settings;
}

RankedProblem ranked_problem(const PointKey& key, std::int64_t nodes, const Field& field) {
  RankedProblem problem{key, nodes, field.winner.has_value()};
  std::vector<std::vector<Estimate>> times;
  std::optional<std::size_t> winner;
  for (const auto& [settings, repeats] : field.repeats) {
    if (settings == field.winner) winner = times.size();
    times.push_back(repeats);
  }
  const std::vector<Ranked> ranked = rank_entries(times, key.source == Source::simulated, winner);
  for (const auto& [settings, repeats] : field.repeats) {
    RankedSetting entry{ranked[problem.entries.size()], settings, repeats.size()};
    if (const auto marks = field.marks.find(settings); marks != field.marks.end())
      entry.marks.assign(marks->second.begin(), marks->second.end());
    problem.entries.push_back(std::move(entry));
  }
  std::ranges::stable_sort(problem.entries, {}, [](const RankedSetting& entry) {
    return std::pair(entry.standing != Standing::best, entry.seconds);
  });
  return problem;
}

Field field_of_trials(const Point& point, const std::vector<std::string>& marks) {
  Field field;
  for (const auto& [setting, seconds] : point.tuning.trials) {
    Settings settings;
    add_setting(settings, setting);
    field.repeats[settings].push_back({seconds});
    field.marks[settings].insert(marks.begin(), marks.end());
  }
  add_setting(field.winner.emplace(), setting_of(point.key));
  return field;
}

/// A case's key may leave out an option's default.
void name_hidden_defaults(RankedProblem& problem, const ProblemRule& rule) {
  if (!problem.key.is_a_case()) return;
  for (const std::string& name : problem.varied_settings()) {
    if (std::ranges::count(rule.varied, name) == 0) continue;
    for (RankedSetting& entry : problem.entries) entry.settings.try_emplace(name, "default");
  }
}

void check_rule(const ProblemRule& rule, const std::vector<Series>& all_series) {
  std::set<std::string> known{precision_name};
  for (const Series& series : all_series) {
    for (const auto& option : series.key.options) known.insert(option.first);
  }
  for (const auto& [flag, names] :
       {std::pair("--vary", rule.varied), {"--apart", rule.kept_apart}}) {
    for (const std::string& name : names) parse_choice(flag, name, {known.begin(), known.end()});
  }
  for (const std::string& name : rule.varied) {
    if (std::ranges::count(rule.kept_apart, name) > 0)
      throw InputError(fmt::format("{} is given to both --vary and --apart; choose one", name));
  }
}

}  // namespace

std::string RankedProblem::name() const {
  return fmt::format("{}, {}{} on {} of {}", describe_problem(key), counted(key.ranks, "rank"),
                     key.threads > 1 ? " of " + counted(key.threads, "thread") : "",
                     counted(nodes, "node"), describe_hardware(key));
}

std::vector<std::string> RankedProblem::varied_settings() const {
  std::map<std::string, std::multiset<std::string>> values;
  for (const RankedSetting& entry : entries) {
    for (const auto& [name, value] : entry.settings) values[name].insert(value);
  }
  std::vector<std::string> names;
  for (const auto& [name, seen] : values) {
    if (seen.count(*seen.begin()) < entries.size()) names.push_back(name);
  }
  return names;
}

std::vector<RankedProblem> rank_settings(const std::vector<Series>& all_series,
                                         const Results& results, const ProblemRule& rule) {
  check_rule(rule, all_series);
  std::map<std::pair<PointKey, std::int64_t>, Field> fields;
  std::multimap<std::pair<PointKey, std::int64_t>, Field> trials;
  for (const Series& series : all_series) {
    for (const SeriesPoint* pooled : series.all_points()) {
      for (std::size_t repeat = 0; repeat < pooled->stored.size(); ++repeat) {
        const Point& point = *pooled->stored[repeat];
        const std::pair problem(problem_of(point.key, rule), point.nodes);
        const Settings settings = settings_of(point, problem.first, results);
        fields[problem].repeats[settings].push_back(pooled->repeats[repeat]);
        fields[problem].marks[settings].insert(pooled->marks.begin(), pooled->marks.end());
        if (point.tuning.trials.empty()) continue;
        trials.emplace(std::pair(problem_of(point.key, {}), point.nodes),
                       field_of_trials(point, pooled->marks));
      }
    }
  }
  // A winner alone would be ranked against nothing, where its trials have its rivals.
  std::erase_if(fields, [&](const auto& field) {
    return field.second.repeats.size() == 1 && trials.contains(field.first);
  });
  trials.merge(fields);
  std::vector<RankedProblem> problems;
  problems.reserve(trials.size());
  for (const auto& [problem, field] : trials)
    problems.push_back(ranked_problem(problem.first, problem.second, field));
  for (RankedProblem& problem : problems) name_hidden_defaults(problem, rule);
  return problems;
}

}  // namespace distbench
