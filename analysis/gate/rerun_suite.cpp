#include "analysis/gate/rerun_suite.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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
    text += fmt::format("{} = {}\n", toml_key(key),
                        key == "self-messages" || key == "jit" ? "true" : toml_string(value));
  }
  return text;
}

}  // namespace

std::string rerun_suite(const GateCheck& check) {
  std::set<std::string> written;
  std::string groups;
  for (const Judgement& judgement : check.judgements) {
    const std::optional<PointKey>& key = judgement.series->key;
    if (judgement.latest.verdict != Verdict::watch || !key) continue;
    // No suite can ask for --startup, which holds for a whole launch, or run another program.
    if (key->flags.contains("startup") || key->source != Source::built_in) continue;
    const std::string keys = suite_keys(judgement);
    if (written.insert(keys).second)
      groups += fmt::format("\n[watch-{}]\n{}", judgement.series->id(), keys);
  }
  return groups.empty()
             ? ""
             : "# The points to watch, from distbench-report check.\n\nsnapshots = 0\n" + groups;
}

}  // namespace distbench
