#include "sweep/plan/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "device/runtime.hpp"
#include "sweep/request/values.hpp"
#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// `wildcard` is the flag's one word that names no entry.
template <class Entry>
const Entry& find_named(const char* flag, const std::string& name,
                        const std::vector<Entry>& entries, const char* wildcard) {
  std::vector<std::string> names;
  names.reserve(entries.size() + 1);
  for (const Entry& entry : entries) names.push_back(entry.name);
  names.emplace_back(wildcard);
  return *std::ranges::find(entries, parse_choice(flag, name, names), &Entry::name);
}

/// Throws if it does not suit the option.
std::string canonical_value(const CaseOption& option, const std::string& value) try {
  const std::string flag = "--set " + option.name + " =";
  if (!option.choices.empty()) return parse_choice(flag, value, option.choices);
  if (option.real_range) {
    const auto [minimum, maximum] = *option.real_range;
    return canonical_real(parse_real_number(flag, value, minimum, maximum));
  }
  return std::to_string(parse_whole_number(flag, value, option.least, option.most));
} catch (const InputError& error) {
  throw FlagError("--set " + option.name, error.what());
}

[[noreturn]] void refuse_key(const std::string& key, const std::vector<const Case*>& cases) {
  std::vector<std::string> case_names;
  std::vector<std::string> keys;
  for (const Case* chosen : cases) {
    case_names.push_back(chosen->name);
    for (const CaseOption& option : chosen->options) {
      if (std::ranges::count(keys, option.name) == 0) keys.push_back(option.name);
    }
  }
  throw FlagError("--set " + key,
                  fmt::format("--set {} is not an option of {}; {}", key, join(case_names, " or "),
                              keys.empty() ? "`distbench list` shows each case's options"
                                           : suggest(key, keys)));
}

}  // namespace

std::optional<std::string> suitable_value(const CaseOption& option, const std::string& value) {
  try {
    return canonical_value(option, value);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string default_value(const CaseOption& option) {
  return option.real_range ? canonical_value(option, option.default_value) : option.default_value;
}

std::vector<const Case*> select_cases(const Matrix& matrix, const Catalogue& catalogue) {
  if (matrix.cases.empty()) return {&catalogue.cases.front()};
  std::vector<const Case*> cases;
  for (const std::string& name : matrix.cases) {
    if (name == "all") {
      for (const Case& each : catalogue.cases) cases.push_back(&each);
    } else {
      cases.push_back(&find_named("--case", name, catalogue.cases, "all"));
    }
  }
  return cases;
}

std::vector<const TransportKind*> select_transports(const Matrix& matrix,
                                                    const Catalogue& catalogue) {
  const TransportKind* automatic = &automatic_transport(catalogue.transports);
  if (matrix.transports.empty()) return {automatic};
  std::vector<const TransportKind*> transports;
  transports.reserve(matrix.transports.size());
  for (const std::string& name : matrix.transports) {
    transports.push_back(name == "auto"
                             ? automatic
                             : &find_named("--transport", name, catalogue.transports, "auto"));
  }
  return transports;
}

std::string why_automatic(const Matrix& matrix, const Catalogue& catalogue,
                          const TransportKind& chosen) {
  const bool is_asked_for = std::ranges::count(matrix.transports, chosen.name) > 0;
  if (is_asked_for) return {};
  for (const TransportKind& kind : catalogue.transports) {
    if (!kind.preferred || !kind.refusal.empty() || kind.hazard.empty()) continue;
    return fmt::format("--transport auto took {}, since {} {}", chosen.name, kind.name,
                       kind.hazard);
  }
  return {};
}

DefaultSizes default_sizes(const Case& chosen) {
  if (!device::is_emulated()) return device::is_gpu() ? chosen.gpu_sizes : chosen.cpu_sizes;
  // An emulator is slow, and only its answers count.
  DefaultSizes sizes = chosen.cpu_sizes;
  for (Triple* size : {&sizes.per_rank, &sizes.global}) {
    for (Index& cells : *size) cells = std::max(cells / 4, std::min<Index>(cells, 16));
  }
  return sizes;
}

void check_options(const Matrix& matrix, const std::vector<const Case*>& cases) {
  for (const auto& [key, values] : matrix.options) {
    std::vector<const CaseOption*> options;
    for (const Case* chosen : cases) {
      const auto option = std::ranges::find(chosen->options, key, &CaseOption::name);
      if (option != chosen->options.end()) options.push_back(&*option);
    }
    if (options.empty()) refuse_key(key, cases);
    for (const std::string& value : values) {
      const auto suits = [&](const CaseOption* option) {
        return suitable_value(*option, value).has_value();
      };
      if (std::ranges::none_of(options, suits)) canonical_value(*options.front(), value);
    }
  }
}

std::vector<Settings> option_combinations(const Matrix& matrix, const Case& chosen_case) {
  std::vector<Settings> combinations(1);
  for (const CaseOption& option : chosen_case.options) {
    std::vector<std::string> values;
    if (const auto given = matrix.options.find(option.name); given != matrix.options.end()) {
      for (const std::string& value : given->second) {
        if (const auto suitable = suitable_value(option, value)) values.push_back(*suitable);
      }
    }
    if (values.empty()) values.push_back(default_value(option));

    std::vector<Settings> extended;
    for (Settings& settings : combinations) {
      for (const std::string& value : values) {
        settings[option.name] = value;
        extended.push_back(settings);
      }
    }
    combinations = std::move(extended);
  }
  return combinations;
}

Settings named_options(const Case& chosen_case, Settings options) {
  for (const CaseOption& option : chosen_case.options) {
    if (option.hides_default && options.at(option.name) == default_value(option)) {
      options.erase(option.name);
    }
  }
  return options;
}

std::string allowed_values(const CaseOption& option) {
  if (!option.choices.empty()) return join(option.choices, "|");
  if (const auto& range = option.real_range) {
    return fmt::format("any number from {} to {}", canonical_real(range->front()),
                       canonical_real(range->back()));
  }
  return fmt::format("{} to {}", option.least, option.most);
}

}  // namespace distbench
