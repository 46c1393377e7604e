#include "analysis/gate/gate_json.hpp"

#include <nlohmann/json.hpp>

#include "analysis/gate/explanation.hpp"
#include "analysis/gate/gate_report.hpp"

namespace distbench {
namespace {

Json series_json(const HistorySeries& series) {
  return {{"series", series.label()},
          {"id", series.id()},
          {"name", series.metric.name},
          {"runner", or_null(series.runner)},
          {"hardware", or_null(series.metric.hardware)},
          {"unit", series.metric.unit},
          {"better", series.metric.higher_is_better ? "higher" : "lower"}};
}

Json judgement_json(const Judgement& judgement) {
  const std::optional<Band>& band = judgement.latest.band;
  Json json = series_json(*judgement.series);
  json["verdict"] = to_text(judgement.latest.verdict);
  json["commit"] = judgement.latest.sample->run->origin.commit;
  json["value"] = judgement.value;
  json["baseline"] = band ? Json(judgement.direction().value_of(band->level)) : Json();
  json["percent"] = band ? Json(judgement.percent) : Json();
  json["rule"] = band ? Json(to_text(band->rule)) : Json();
  json["baseline_runs"] = band ? band->runs : 0;
  json["noise_percent"] = band && band->rule != RuleKind::fixed ? Json(100 * band->noise) : Json();
  json["smallest_detectable_percent"] = band ? Json(*judgement.detectable_percent()) : Json();
  json["paired"] = nullptr;
  if (const std::optional<PairedSample>& paired = judgement.paired) {
    json["paired"] = {{"commit", paired->against->origin.commit},
                      {"value", paired->old_value},
                      {"percent", paired->percent},
                      {"machine_changed", judgement.is_excused()}};
  }
  return json;
}

Json growth_json(const std::optional<Growth>& growth) {
  if (!growth) return nullptr;
  return {{"name", growth->name},
          {"seconds_before", growth->seconds_before},
          {"seconds_after", growth->seconds_after},
          {"per", growth->per_call ? "call" : "step"}};
}

Json failure_json(const Failure& failure) {
  const bool has_series = failure.series != nullptr;
  return {{"kind", to_text(failure.kind)},
          {"series", has_series ? Json(failure.series->label()) : Json()},
          {"id", has_series ? Json(failure.series->id()) : Json()},
          {"runner", or_null(failure.runner)},
          {"reason", failure.reason}};
}

}  // namespace

Json flagged_json(const History& history, const Judgement& judgement) {
  const Explanation explanation = explain(history, judgement);
  Json json = judgement_json(judgement);
  json["first_bad_commit"] = judgement.first_bad->run->origin.commit;
  json["last_good_commit"] = judgement.last_good->run->origin.commit;
  json["is_range"] = is_range(judgement);
  json["launches"] = judgement.bad_runs;
  json["region"] = growth_json(explanation.region);
  json["kernel"] = growth_json(explanation.kernel);
  json["machine_changed"] = explanation.ceiling_percent.has_value();
  json["explanation"] = sentences_on(judgement, explanation);
  return json;
}

Json check_json(const History& history, const GateCheck& check) {
  const Origin& head = check.target.head->origin;
  Json json{{"compared", check.compared()},
            {"passed", check.passes()},
            {"summary", headline_of(check)},
            {"commit", head.commit},
            {"pr", head.pull_request == 0 ? Json() : Json(head.pull_request)},
            {"rule", to_text(check.rule.kind())},
            {"rules_in_force", rules_in_force(check)}};
  for (const char* list : {"regressions", "watch", "problems", "notes", "series"})
    json[list] = Json::array();
  for (const Judgement& judgement : check.judgements) {
    json["series"].push_back(judgement_json(judgement));
    if (!judgement.is_flagged()) continue;
    const bool confirmed = judgement.latest.verdict == Verdict::regression;
    json[confirmed ? "regressions" : "watch"].push_back(flagged_json(history, judgement));
  }
  for (const Failure& failure : check.failures) json["problems"].push_back(failure_json(failure));
  json["notes"] = check.notes;
  return json;
}

Json changes_json(const std::vector<ChangePoint>& changes) {
  Json list = Json::array();
  for (const ChangePoint& change : changes) {
    Json json = series_json(*change.series);
    json["commit"] = change.first_after->run->origin.commit;
    json["previous_commit"] = change.last_before->run->origin.commit;
    json["percent"] = change.percent;
    json["before"] = change.before;
    json["after"] = change.after;
    json["accepted"] = change.acceptance == nullptr ? Json() : Json(change.acceptance->reason);
    list.push_back(std::move(json));
  }
  return {{"changes", std::move(list)}};
}

}  // namespace distbench
