#include "sweep/plan/suite_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sweep/plan/plan.hpp"
#include "sweep/plan/selection.hpp"
#include "sweep/request/suite_file.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// Runs `work`. An error gains the line of the flag at fault, or else of the group.
template <class Work>
auto with_suite_place(const Request& request, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (request.group.empty()) throw;
    std::string place = request.group_place;
    if (const auto* blamed = dynamic_cast<const FlagError*>(&error)) {
      const auto flag = request.given.find(blamed->flag);
      if (flag != request.given.end() && !flag->second.place.empty()) place = flag->second.place;
    }
    throw InputError(fmt::format("{}: in [{}], {}", place, request.group, error.what()));
  }
}

/// The command line outranks the group, and the group outranks the suite's defaults.
std::optional<Request> request_for(const SuiteGroup& group, GivenFlags defaults,
                                   const Request& launch) {
  GivenFlags flags = group.flags;
  flags.merge(defaults);
  std::vector<std::string> sweeps = read_request(flags).matrix.sweeps;
  for (const auto& [name, flag] : launch.given) flags[name] = flag;
  Request request = read_request(flags);
  // A size means something else in another sweep, so --sweep only chooses among a group's own.
  if (!sweeps.empty()) {
    std::erase_if(sweeps, [&](const std::string& sweep) {
      return std::ranges::count(request.matrix.sweeps, sweep) == 0;
    });
    if (sweeps.empty()) return std::nullopt;
    request.matrix.sweeps = sweeps;
  }
  default_to_scratch(request, launch.scratch);
  request.group = group.name;
  request.group_place = group.place;
  return request;
}

std::set<std::string> option_names(const Request& request, const Catalogue& catalogue) {
  std::set<std::string> names;
  for (const Case* chosen :
       with_suite_place(request, [&] { return select_cases(request.matrix, catalogue); })) {
    for (const CaseOption& option : chosen->options) names.insert(option.name);
  }
  return names;
}

std::vector<Request> group_requests(const Request& launch, const Catalogue& catalogue) {
  const Suite suite = parse_suite(launch.suite_text, launch.suite);
  std::vector<std::pair<Request, const SuiteGroup*>> chosen;
  std::set<std::string> options_of_any;
  for (const SuiteGroup& group : suite.groups) {
    if (const auto request = request_for(group, suite.defaults, launch)) {
      options_of_any.merge(option_names(*request, catalogue));
      chosen.emplace_back(*request, &group);
    }
  }
  if (chosen.empty()) {
    throw InputError(fmt::format("no group of {} has --sweep {}; leave the flag out", launch.suite,
                                 join(launch.matrix.sweeps, ",")));
  }
  // An option that was given for all groups applies to those that have it.
  std::vector<Request> requests;
  for (auto& entry : chosen) {
    const std::set<std::string> own = option_names(entry.first, catalogue);
    std::erase_if(entry.first.matrix.options, [&](const auto& option) {
      return !own.contains(option.first) && options_of_any.contains(option.first) &&
             !entry.second->flags.contains("--set " + option.first);
    });
    requests.push_back(std::move(entry.first));
  }
  return requests;
}

std::int64_t snapshots_of(const PlannedPoint& point) {
  return point.request->snapshots.count.value_or(1);
}

}  // namespace

Plan plan_launch(const Request& request, const Catalogue& catalogue, int world_size) {
  if (request.suite.empty()) return make_plan(request, catalogue, world_size);
  Plan plan;
  for (const Request& group : group_requests(request, catalogue)) {
    const Plan part =
        with_suite_place(group, [&] { return make_plan(group, catalogue, world_size); });
    plan.insert(plan.end(), part.begin(), part.end());
    check_plan_size(plan);
  }
  return plan;
}

void check_groups(const Plan& plan) {
  for (auto first = plan.begin(); first != plan.end();) {
    const auto last = std::find_if(first, plan.end(), [&](const PlannedPoint& point) {
      return point.request != first->request;
    });
    with_suite_place(*first->request,
                     [&] { check_every_value_runs(*first->request, Plan(first, last)); });
    first = last;
  }
}

void merge_groups(Plan& plan) {
  Plan merged;
  std::map<std::pair<PointKey, std::string>, std::size_t> positions;
  for (const PlannedPoint& point : plan) {
    const auto [entry, added] =
        positions.try_emplace({point.key, point.injected_slowdown()}, merged.size());
    if (added) merged.push_back(point);
    PlannedPoint& kept = merged[entry->second];
    if (!point.request->group.empty()) kept.groups.push_back(point.request->group);
    kept.repeats = std::max(kept.repeats, point.repeats);
    // Or a group that is there to measure I/O would measure none.
    if (snapshots_of(point) > snapshots_of(kept)) kept.request = point.request;
  }
  plan = std::move(merged);
}

}  // namespace distbench
