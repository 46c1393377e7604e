#include "sweep/request/suite_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>
#include <span>

#include "sweep/request/flags.hpp"
#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"
#include "text/text_file.hpp"

#include "assets.hpp"

namespace distbench {
namespace {

constexpr std::array<std::pair<const char*, std::string_view>, 3> shipped_suites{
    {{"smoke", assets::smoke_toml}, {"ci", assets::ci_toml}, {"nightly", assets::nightly_toml}}};

std::string place_of(const toml::source_region& source) {
  return fmt::format("{}:{}", *source.path, source.begin.line);
}

[[noreturn]] void refuse_at(const toml::source_region& source, std::string_view complaint) {
  throw InputError(fmt::format("{}: {}", place_of(source), complaint));
}

template <class Flags>
const Flag* flag_for(std::string_view key, const Flags& flags) {
  const std::string name = fmt::format("--{}", key);
  const auto found = std::ranges::find(flags, name, &Flag::name);
  return found == flags.end() ? nullptr : &*found;
}

[[noreturn]] void refuse_suite_key(const toml::key& key) {
  if (flag_for(key.str(), launch_flags) != nullptr) {
    refuse_at(
        key.source(),
        fmt::format("{0} is for the whole launch; give --{0} on the command line", key.str()));
  }
  std::vector<std::string> keys;
  for (const auto& flags : {std::span<const Flag>(list_flags), {measuring_flags}}) {
    for (const Flag& flag : flags) keys.emplace_back(std::string_view(flag.name).substr(2));
  }
  const bool is_a_slip = !nearest_name(key.str(), keys).empty();
  refuse_at(key.source(),
            fmt::format("{} is not a key{}; {}", key.str(),
                        is_a_slip ? "" : fmt::format(" (a case's option is set.{})", key.str()),
                        suggest(key.str(), keys)));
}

std::string scalar_text(const toml::key& key, const toml::node& value) {
  if (const auto* text = value.as_string()) return text->get();
  if (const auto* whole = value.as_integer()) return std::to_string(whole->get());
  if (const auto* real = value.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* truth = value.as_boolean()) return truth->get() ? "on" : "off";
  refuse_at(key.source(), fmt::format("{} needs a quoted text or a number here", key.str()));
}

std::string list_text(const toml::key& key, const toml::node& value) {
  const toml::array* list = value.as_array();
  if (list == nullptr) return scalar_text(key, value);
  std::vector<std::string> items;
  for (const toml::node& item : *list) items.push_back(scalar_text(key, item));
  // Read as a list, [256, 256, 128] would quietly run two cubes.
  const bool repeats = std::set(items.begin(), items.end()).size() < items.size();
  if (key == "size" && items.size() == 3 && repeats && list->is_homogeneous<std::int64_t>()) {
    refuse_at(key.source(),
              fmt::format("size is a list of sizes; for one grid, write \"{}\"", join(items, "x")));
  }
  return join(items, ",");
}

void add_flag(GivenFlags& flags, const std::string& name, std::vector<std::string> values,
              const toml::key& key) {
  flags[name] = {std::move(values), place_of(key.source())};
  try {
    // At once, since a later group or the command line may outrank it.
    static_cast<void>(read_request({*flags.find(name)}));
  } catch (const InputError& error) {
    refuse_at(key.source(), error.what());
  }
}

void add_case_options(GivenFlags& flags, const toml::key& set, const toml::node& options) {
  if (!options.is_table()) {
    refuse_at(set.source(), R"(set needs an option's name, as in set.scheme = ["weno5", "weno7"])");
  }
  for (const auto& [key, value] : *options.as_table()) {
    add_flag(flags, fmt::format("--set {}", key.str()), {list_text(key, value)}, key);
  }
}

void add_key(GivenFlags& flags, const toml::key& key, const toml::node& value) {
  if (key == "set") return add_case_options(flags, key, value);
  if (const Flag* list = flag_for(key.str(), list_flags)) {
    return add_flag(flags, list->name, {list_text(key, value)}, key);
  }
  const Flag* flag = flag_for(key.str(), measuring_flags);
  if (flag == nullptr && (value.is_table() || value.is_array_of_tables())) {
    refuse_at(key.source(), fmt::format("{} is not a key; start each group with one name in "
                                        "single brackets, as in [resolution]",
                                        key.str()));
  }
  if (flag == nullptr) refuse_suite_key(key);
  if (flag->value != nullptr) {
    if (value.is_array()) refuse_at(key.source(), fmt::format("{} takes one value", key.str()));
    return add_flag(flags, flag->name, {scalar_text(key, value)}, key);
  }
  if (!value.is_boolean()) refuse_at(key.source(), fmt::format("{} is true or false", key.str()));
  add_flag(flags, flag->name, std::vector<std::string>(value.value_or(false) ? 1 : 0, "on"), key);
}

toml::table parse_toml(const std::string& text, const std::string& name) {
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::vector<std::string> lines = split(text, '\n');
    const std::string at_fault = line - 1 < lines.size() ? lines[line - 1] : "";
    const bool bare_value = at_fault.find('=') != std::string::npos &&
                            at_fault.find_first_of("\"'") == std::string::npos &&
                            error.description().find("redefine") == std::string_view::npos;
    throw InputError(
        fmt::format("{}:{}: this is not TOML{}. {}", name, line,
                    bare_value ? ", where text needs quotes, as in size = \"128^3\"" : "",
                    error.description()));
  }
}

}  // namespace

std::vector<std::string> built_in_suites() {
  std::vector<std::string> names;
  names.reserve(shipped_suites.size());
  for (const auto& [name, text] : shipped_suites) names.emplace_back(name);
  return names;
}

std::string read_suite(const std::string& name) {
  std::error_code unreadable;
  const auto status = std::filesystem::status(name, unreadable);
  const bool is_missing = status.type() == std::filesystem::file_type::not_found;
  if (!is_missing && !is_directory(status)) return read_text_file(name, "a suite is TOML");
  for (const auto& [shipped, text] : shipped_suites) {
    if (name == shipped) return std::string(text);
  }
  throw InputError(fmt::format("--suite {} is neither a file nor a built-in suite; {}", name,
                               suggest(name, built_in_suites())));
}

Suite parse_suite(const std::string& text, const std::string& name) {
  const toml::table file = parse_toml(text, name);
  std::vector<const toml::key*> keys;
  for (const auto& entry : file) keys.push_back(&entry.first);
  std::ranges::sort(keys, {}, [](const toml::key* key) { return key->source().begin.line; });

  Suite suite;
  for (const toml::key* key : keys) {
    const toml::node& value = *file.get(*key);
    if (!value.is_table() || *key == "set") {
      add_key(suite.defaults, *key, value);
      continue;
    }
    if (trim(key->str()).empty()) refuse_at(key->source(), "a group needs a name");
    SuiteGroup& group =
        suite.groups.emplace_back(SuiteGroup{std::string(key->str()), place_of(key->source())});
    for (const auto& [inner_key, inner] : *value.as_table()) add_key(group.flags, inner_key, inner);
  }
  if (!suite.groups.empty()) return suite;
  if (suite.defaults.empty()) {
    throw InputError(fmt::format("{} has no group; start one with a line such as [sizes]", name));
  }
  suite.groups.push_back({std::filesystem::path(name).stem().string(), name + ":1"});
  return suite;
}

}  // namespace distbench
