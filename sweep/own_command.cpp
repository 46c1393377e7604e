#include "sweep/own_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sweep/command.hpp"
#include "sweep/request/values.hpp"
#include "text/input_error.hpp"
#include "text/messages.hpp"

namespace distbench {
namespace {

/// Flags, suites and histories all hold such a word as it is.
bool is_plain_word(std::string_view word) {
  constexpr std::string_view letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
  return !word.empty() && word.find_first_not_of(letters) == std::string_view::npos;
}

bool allows_its_default(const CaseOption& option) try {
  if (!option.choices.empty()) return std::ranges::count(option.choices, option.default_value) > 0;
  static_cast<void>(
      parse_whole_number(option.name, option.default_value, option.least, option.most));
  return true;
} catch (const InputError&) {
  return false;
}

std::string fault_of(const Case& own) {
  constexpr const char* plain = "letters, digits, and _ - or .";
  if (!is_plain_word(own.name) || own.name == "all") {
    return fmt::format("needs a name of {}, other than all", plain);
  }
  if (!own.needs || !own.create) return "must set both needs and create";
  for (const DefaultSizes& sizes : {own.cpu_sizes, own.gpu_sizes}) {
    if (std::min(std::ranges::min(sizes.per_rank), std::ranges::min(sizes.global)) < 1) {
      return "must set per_rank and global, in both cpu_sizes and gpu_sizes";
    }
  }
  for (const CaseOption& option : own.options) {
    if (!is_plain_word(option.name) || !is_plain_word(option.default_value) ||
        !std::ranges::all_of(option.choices, is_plain_word)) {
      return fmt::format("needs a name and values of {} for its option '{}'", plain, option.name);
    }
    if (!allows_its_default(option)) {
      return fmt::format(
          "needs a default for its option '{}' that is one of its choices, or a whole number from "
          "its least to its most",
          option.name);
    }
  }
  return {};
}

}  // namespace

Catalogue catalogue_with(std::vector<Case> cases, jit::Headers kernel_headers) {
  Catalogue catalogue = built_in_catalogue();
  for (const Case& own : cases) {
    const bool repeated = std::ranges::count(cases, own.name, &Case::name) > 1;
    const std::string fault = repeated ? "is there twice; rename one" : fault_of(own);
    if (!fault.empty()) throw InputError(fmt::format("the case '{}' {}", own.name, fault));
    std::erase_if(catalogue.cases, [&](const Case& other) { return other.name == own.name; });
  }
  catalogue.cases.insert(catalogue.cases.begin(), cases.begin(), cases.end());
  catalogue.kernel_headers.merge(kernel_headers);
  return catalogue;
}

int run_own_command(int argc, char** argv, std::vector<Case> cases,
                    jit::Headers kernel_headers) try {
  return run_command(argc, argv, catalogue_with(std::move(cases), std::move(kernel_headers)));
} catch (const InputError& error) {
  print_error(error.what());
  return exit_bad_input;
}

}  // namespace distbench
