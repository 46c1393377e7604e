// Prints values of a results file's export, a line each, for scripts that cannot count on jq. An
// object gives its keys.
//
//   distbench-values FILE JSON_POINTER...       as in /points/0/step_seconds/median

#include <fmt/format.h>

#include <cstdio>
#include <span>

#include "analysis/document/json.hpp"
#include "analysis/export/export.hpp"

int main(int count, char** words) try {
  using distbench::Json;
  if (count < 3) throw std::invalid_argument("give a results file, and JSON pointers");
  const Json exported = Json::parse(export_json(distbench::read_inputs({words[1]}, {})));
  for (const char* pointer : std::span(words, count).subspan(2)) {
    const Json& value = exported.at(Json::json_pointer(pointer));
    if (value.is_null()) throw std::runtime_error(fmt::format("{} is unknown", pointer));
    if (value.is_object()) {
      for (const auto& entry : value.items()) fmt::print("{}\n", entry.key());
    } else {
      fmt::print("{}\n", value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "distbench-values: %s\n", error.what());
  return 2;
}
