#include "analysis/export/best_json.hpp"

namespace distbench {

Json problems_json(const std::vector<RankedProblem>& problems) {
  Json list = Json::array();
  for (const RankedProblem& problem : problems) {
    Json entries = Json::array();
    for (const RankedSetting& entry : problem.entries) {
      entries.push_back({{"settings", entry.settings},
                         {"seconds", entry.seconds},
                         {"verdict", name_of(entry.standing)},
                         {"percent", 100 * (entry.seconds / problem.entries.front().seconds - 1)},
                         {"repeats", entry.repeats},
                         {"marks", entry.marks}});
    }
    const PointKey& key = problem.key;
    list.push_back({{"name", problem.name()},
                    {"case", key.case_name},
                    {"options", key.options},
                    {"sweep", key.sweep},
                    {"size", key.size == Triple{} ? Json() : Json(key.size)},
                    {"precision", or_null(key.precision)},
                    {"ranks", key.ranks},
                    {"nodes", problem.nodes},
                    {"per", key.timed_unit()},
                    {"by_trials", problem.is_by_trials},
                    {"entries", std::move(entries)}});
  }
  return list;
}

}  // namespace distbench
