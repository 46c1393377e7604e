#include "sweep/own_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sweep/plan/selection.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

std::string fault_of(const CaseOption& option) {
  const bool has_plain_values = std::ranges::all_of(option.choices, is_plain_word) &&
                                (option.real_range || is_plain_word(option.default_value));
  if (!is_plain_word(option.name) || !has_plain_values) {
    return fmt::format("needs a name and values of {} for its option '{}'", plain_word_letters,
                       option.name);
  }
  if (const auto& range = option.real_range) {
    if (!option.choices.empty()) {
      return fmt::format("has both choices and a real_range for its option '{}'; keep one",
                         option.name);
    }
    if (std::isnan(range->front()) || std::isnan(range->back()) || range->front() > range->back()) {
      return fmt::format("needs a real_range of the least and then the most for its option '{}'",
                         option.name);
    }
  }
  if (suitable_value(option, option.default_value)) return {};
  const bool is_whole = option.choices.empty() && !option.real_range;
  return fmt::format("needs a default for its option '{}' that is {}{}, which '{}' is not{}",
                     option.name,
                     is_whole            ? "a whole number from "
                     : option.real_range ? ""
                                         : "one of ",
                     allowed_values(option), option.default_value,
                     is_whole ? "; set its least and most, its real_range or its choices" : "");
}

std::string fault_of(const DefaultSizes& sizes, int dimensions) {
  if (std::min(std::ranges::min(sizes.per_rank), std::ranges::min(sizes.global)) < 1) {
    return "must set per_rank and global, in both cpu_sizes and gpu_sizes, with a count for each "
           "of its dimensions";
  }
  if (dimensions == 2 && std::max(sizes.per_rank[2], sizes.global[2]) > 1) {
    return "is 2-D, but its default sizes have depth; leave z out of them, as in {512, 512}";
  }
  return {};
}

std::string fault_of(const Case& own) {
  if (!is_plain_word(own.name) || own.name == "all") {
    return fmt::format("needs a name of {}, other than all", plain_word_letters);
  }
  if (!own.needs || !own.create) return "must set both needs and create";
  if (own.dimensions != 2 && own.dimensions != 3) return "must have 2 or 3 for its dimensions";
  for (const DefaultSizes& sizes : {own.cpu_sizes, own.gpu_sizes}) {
    if (std::string fault = fault_of(sizes, own.dimensions); !fault.empty()) return fault;
  }
  for (const CaseOption& option : own.options) {
    if (std::string fault = fault_of(option); !fault.empty()) return fault;
    if (std::ranges::count(own.options, option.name, &CaseOption::name) > 1) {
      return fmt::format("has two options called '{}'; rename one", option.name);
    }
  }
  return {};
}

/// With the options, which are the only clue to a library's bare "stoi" or "map::at".
std::string failure_in(const char* member, const std::string& name, const Settings& options) {
  return fmt::format("the case '{}' failed in {}, with {}", name, member,
                     options.empty() ? "no options" : to_text(options));
}

CaseNeeds checked_needs(const Case& own, const Settings& options) {
  CaseNeeds needs;
  blame_exceptions(failure_in("needs", own.name, options), [&] {
    needs = own.needs(options);
    if (std::ranges::min(needs.halo) < 0) throw InputError("its halo is negative; use 0 or more");
    if (own.dimensions == 2 && needs.halo[2] > 0) {
      throw InputError("it is 2-D, but its halo has depth; make that 0 in z");
    }
    if (needs.folds && (!needs.periodic[0] || needs.periodic[1])) {
      throw InputError("it folds, so it must be periodic in x, and not in y");
    }
  });
  if (needs.halo_user.empty()) needs.halo_user = "the case";
  if (!needs.declare) return needs;
  needs.declare = [declare = needs.declare, failure = failure_in("declare", own.name, options)](
                      const RankStorage& storage, Precision precision) {
    std::vector<AnyField> state;
    blame_exceptions(failure, [&] { state = declare(storage, precision); });
    return state;
  };
  return needs;
}

}  // namespace

void blame_exceptions(const std::string& failure, const std::function<void()>& work) try {
  work();
} catch (const std::exception& error) {
  throw InputError(fmt::format("{}: {}", failure, error.what()));
} catch (const char* text) {
  throw InputError(fmt::format("{}: {}", failure, text));
} catch (...) {
  throw InputError(failure + ": it threw something that is not a std::exception");
}

Case checked_case(Case own) {
  for (Triple* size : {&own.cpu_sizes.per_rank, &own.cpu_sizes.global, &own.gpu_sizes.per_rank,
                       &own.gpu_sizes.global}) {
    if (own.dimensions == 2 && size->back() == 0) size->back() = 1;
  }
  if (const std::string fault = fault_of(own); !fault.empty()) {
    throw InputError(fmt::format("the case '{}' {}", own.name, fault));
  }
  Case checked = own;
  checked.needs = [own](const Settings& options) { return checked_needs(own, options); };
  checked.create = [own](Domain& domain, Precision precision, const Settings& options) {
    std::unique_ptr<Simulation> simulation;
    blame_exceptions(failure_in("create", own.name, options), [&] {
      simulation = own.create(domain, precision, options);
      if (!simulation) throw InputError("it returned null; return a Simulation, or set a refusal");
    });
    return simulation;
  };
  return checked;
}

}  // namespace distbench
