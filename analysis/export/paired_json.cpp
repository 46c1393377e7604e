#include "analysis/export/paired_json.hpp"

namespace distbench {

Json paired_change_json(const PairedPoint* point) {
  Json json{{"verdict", name_of(point != nullptr ? point->change.outcome : Outcome::undecided)}};
  for (const char* key : {"percent", "low_percent", "high_percent", "pairs", "old_seconds",
                          "new_seconds", "region", "region_old_seconds", "region_new_seconds"}) {
    json[key] = nullptr;
  }
  if (point == nullptr) return json;
  const PairedChange& change = point->change;
  json.update({{"percent", change.percent()},
               {"pairs", change.pairs},
               {"old_seconds", point->old_seconds},
               {"new_seconds", point->new_seconds}});
  if (const std::optional<Interval>& interval = change.ratio.interval) {
    json.update(
        {{"low_percent", 100 * (interval->low - 1)}, {"high_percent", 100 * (interval->high - 1)}});
  }
  if (const std::optional<RegionGrowth>& region = point->region) {
    json.update({{"region", region->name},
                 {"region_old_seconds", region->old_seconds},
                 {"region_new_seconds", region->new_seconds}});
  }
  return json;
}

Json paired_run_json(const PairedRun& run) {
  Json json = paired_change_json(run.leading_point());
  json["points"] = Json::array();
  for (const PairedPoint& point : run.points) {
    const PointKey& key = point.key();
    Json entry{{"name", describe_settings(key)},
               {"case", key.case_name},
               {"options", key.options},
               {"ranks", key.ranks},
               {"per", key.timed_unit()}};
    entry.update(paired_change_json(&point));
    json["points"].push_back(std::move(entry));
  }
  json["left_out"] = run.left_out;
  return json;
}

}  // namespace distbench
