#include "analysis/report/provenance.hpp"

#include <fmt/format.h>

#include <set>

#include "text/names.hpp"

namespace distbench {
namespace {

/// What one launch does not share with the others of its build.
bool is_of_launch(const std::string& fact) {
  static const std::set<std::string> facts{
      "command_line",       "started",      "scheduler_job",
      "planned_points",     "suite",        stopped_fact,
      retry_fact,           arguments_fact, driver_command_fact,
      launcher_fact,        log_fact,       planned_point_fact,
      step_candidates_fact, pair_fact};
  return facts.contains(fact) || fact.starts_with(tuned_fact_prefix);
}

std::string hosts_of(const Launch& launch) {
  constexpr std::size_t max_named = 3;
  const std::set<std::string> hosts(launch.placement.host.begin(), launch.placement.host.end());
  if (hosts.size() <= max_named) return join({hosts.begin(), hosts.end()}, ", ");
  return fmt::format("{} hosts, from {} to {}", hosts.size(), *hosts.begin(), *hosts.rbegin());
}

}  // namespace

std::vector<Block> provenance_blocks(const Results& results) {
  if (results.launches.empty()) return {};
  std::vector<Block> blocks{Heading{2, "Provenance", "provenance"}};
  TableBlock launches{{{"started", "build", "job", "hosts", "command"}}, Alignment::left};
  std::map<Settings, std::size_t> builds;
  for (const auto& entry : results.launches) {
    Settings facts = entry.second.provenance;
    std::erase_if(facts,
                  [](const auto& fact) { return is_of_launch(fact.first) || fact.second.empty(); });
    const auto [build, added] = builds.try_emplace(facts, builds.size() + 1);
    if (added && !facts.empty()) {
      TableBlock table{{{fmt::format("build {}", build->second), "value"}}, Alignment::left};
      for (const auto& [name, value] : facts) table.table.rows.push_back({name, value});
      blocks.emplace_back(table);
    }
    const auto fact = [&](const char* name) { return fact_of(results, entry.first, name); };
    launches.table.rows.push_back({fact("started"), std::to_string(build->second),
                                   fact("scheduler_job"), hosts_of(entry.second),
                                   fact("command_line")});
  }
  blocks.emplace_back(launches);
  return blocks;
}

}  // namespace distbench
