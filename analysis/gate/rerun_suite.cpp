#include "analysis/gate/rerun_suite.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/document/json.hpp"
#include "analysis/history/stored_key.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// A JSON string with no control character is a TOML string too.
std::string toml_string(const std::string& text) { return trim(json_text(printable(text))); }

std::string toml_key(const std::string& key) {
  if (key.starts_with("set.")) return "set." + toml_key(key.substr(4));
  const bool bare =
      !key.empty() && key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-") == std::string::npos;
  return bare ? key : toml_string(key);
}

std::string suite_keys(const Judgement& judgement) {
  const PointKey& point = judgement.series->key.value();
  const auto listed = suite_settings(point);
  Settings settings(listed.begin(), listed.end());
  settings.erase("backend");
  // A rerun repeats the launch, slowdown and all, so that one can prove the whole pipeline.
  const std::string& slowdown = *judgement.latest.sample->injected_slowdown;
  if (!slowdown.empty() && std::strtol(slowdown.c_str(), nullptr, 10) < point.ranks) {
    settings["inject-slowdown"] = slowdown;
  }
  std::string text;
  for (const auto& [key, value] : settings) {
    text += fmt::format(
        "{} = {}\n", toml_key(key),
        key == "self-messages" || key == "jit" || key == tune_flag ? "true" : toml_string(value));
  }
  return text;
}

/// No suite can ask for --startup, which holds for a whole launch, or run another program.
bool can_rerun(const Judgement& judgement) {
  const std::optional<PointKey>& key = judgement.series->key;
  return key && !key->flags.contains("startup") && key->source == Source::built_in;
}

std::string suite_of(const std::string& heading, const std::vector<const Judgement*>& judgements) {
  std::set<std::string> written;
  std::string groups;
  for (const Judgement* judgement : judgements) {
    const std::string keys = suite_keys(*judgement);
    if (written.insert(keys).second)
      groups += fmt::format("\n[watch-{}]\n{}", judgement->series->id(), keys);
  }
  return groups.empty() ? "" : fmt::format("{}\n\nsnapshots = 0\n{}", heading, groups);
}

/// The baseline's commits that were not themselves slow. Against one that was, a slowdown in small
/// steps would pass for a change of the machine.
std::set<const Revision*> fair_baselines(const Judgement& judgement) {
  const Revision& head = *judgement.latest.sample->run->revision;
  if (judgement.is_doubted && judgement.last_good->run->revision->on_main)
    return {judgement.last_good->run->revision};
  const Direction direction = judgement.direction();
  std::set<const Revision*> fair;
  for (const Sample* sample : judgement.baseline) {
    const Revision& revision = *sample->run->revision;
    const bool is_earlier =
        revision.place <
        (judgement.is_flagged() ? *judgement.first_bad->run->revision : head).place;
    if (is_earlier && is_usual(direction.cost_of(sample->value), *judgement.latest.band, direction))
      fair.insert(&revision);
  }
  return fair;
}

}  // namespace

std::string rerun_suite(const GateCheck& check) {
  std::vector<const Judgement*> watched;
  for (const Judgement& judgement : check.judgements) {
    if (judgement.latest.verdict == Verdict::watch && can_rerun(judgement))
      watched.push_back(&judgement);
  }
  return suite_of("# The points to watch, from distbench-report check.", watched);
}

PairedSuite paired_suite(const GateCheck& check) {
  std::map<const Revision*, std::vector<const Judgement*>> served;
  for (const Judgement& judgement : check.judgements) {
    if (!judgement.is_suspect || !can_rerun(judgement) ||
        judgement.latest.sample->run->revision != check.target.head) {
      continue;
    }
    for (const Revision* revision : fair_baselines(judgement))
      served[revision].push_back(&judgement);
  }
  if (served.empty()) return {};
  const auto& [revision, judgements] = *std::ranges::max_element(served, {}, [](const auto& entry) {
    return std::pair(entry.second.size(), entry.first->place);
  });
  const std::string commit = printable(revision->origin.commit);
  return {commit, suite_of("# against " + commit, judgements)};
}

}  // namespace distbench
