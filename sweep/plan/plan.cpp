#include "sweep/plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "device/runtime.hpp"
#include "results/limits.hpp"
#include "sweep/plan/open_settings.hpp"
#include "sweep/plan/plan_shapes.hpp"
#include "sweep/plan/selection.hpp"
#include "sweep/plan/startup_flags.hpp"
#include "text/input_error.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

template <class T>
std::vector<T> or_default(const std::vector<T>& given, std::vector<T> fallback) {
  return given.empty() ? fallback : given;
}

void check_point_count(std::int64_t points, bool has_repeats) {
  if (points <= max_points) return;
  throw InputError(fmt::format("the plan has over {} points; give shorter lists{}",
                               format_count(max_points),
                               has_repeats ? ", or a smaller --repeat" : ""));
}

/// Replaces each point with a copy for each of its values.
template <class Values, class Apply>
void multiply(Plan& plan, Values values_for, Apply apply) {
  Plan product;
  for (const PlannedPoint& point : plan) {
    const auto values = values_for(point);
    for (auto value = values.begin(); value != values.end(); ++value) {
      if (std::find(values.begin(), value, *value) != value) continue;
      apply(product.emplace_back(point), *value);
    }
    // The points of one request are all repeated alike.
    check_point_count(std::ssize(product) * point.repeats, point.repeats > 1);
  }
  plan = std::move(product);
}

template <class T>
auto always(std::vector<T> values) {
  return [values = std::move(values)](const PlannedPoint& /*point*/) { return values; };
}

/// One for each grid, as 64 and 64x64 are the same to a 2-D case.
std::vector<GivenSize> sizes_for(const PlannedPoint& point, const Matrix& matrix) {
  const int dimensions = point.chosen_case->dimensions;
  if (matrix.sizes.empty()) {
    const DefaultSizes sizes = default_sizes(*point.chosen_case);
    return {GivenSize{point.key.is_weak() ? sizes.per_rank : sizes.global}};
  }
  std::vector<GivenSize> sizes;
  for (const GivenSize& given : matrix.sizes) {
    const bool lacks_z = given.factors == 2 && dimensions == 3;
    sizes.push_back({given.cells_for(dimensions), lacks_z ? 2 : 3});
  }
  return sizes;
}

void add_problems(Plan& plan, const Matrix& matrix, const Catalogue& catalogue) {
  const std::vector<const Case*> cases = select_cases(matrix, catalogue);
  check_options(matrix, cases);
  multiply(plan, always(cases), [](PlannedPoint& point, const Case* chosen) {
    point.chosen_case = chosen;
    point.key.case_name = chosen->name;
  });
  multiply(
      plan,
      [&](const PlannedPoint& point) { return option_combinations(matrix, *point.chosen_case); },
      [](PlannedPoint& point, const Settings& options) {
        point.options = options;
        point.key.options = named_options(*point.chosen_case, options);
        point.needs = point.chosen_case->needs(options);
        if (point.chosen_case->dimensions == 2) point.needs.splittable[2] = false;
      });
  multiply(plan, always(or_default(matrix.precisions, {Precision::f64})),
           [](PlannedPoint& point, Precision precision) {
             point.precision = precision;
             point.key.precision = to_text(precision);
           });
  multiply(plan, always(or_default(matrix.sweeps, {"none"})),
           [](PlannedPoint& point, const std::string& sweep) { point.key.sweep = sweep; });
  multiply(
      plan, [&](const PlannedPoint& point) { return sizes_for(point, matrix); }, apply_size);
}

void add_ways_of_running(Plan& plan, const Matrix& matrix, const Catalogue& catalogue,
                         int world_size) {
  multiply(plan, always(select_transports(matrix, catalogue)),
           [&](PlannedPoint& point, const TransportKind* transport) {
             point.why_this_transport = why_automatic(matrix, catalogue, *transport);
             point.transport = transport;
             point.key.transport = transport->name;
           });
  multiply(plan, always(or_default(matrix.overlaps, {true})),
           [](PlannedPoint& point, bool overlap) { point.key.overlap = overlap; });
  const auto rank_counts = [&](const PlannedPoint& point) {
    const bool sweeps = point.key.sweep != "none";
    auto counts = or_default(matrix.ranks,
                             sweeps ? default_rank_counts(world_size) : std::vector{world_size});
    std::ranges::sort(counts);
    return counts;
  };
  multiply(plan, rank_counts, [](PlannedPoint& point, int ranks) { point.key.ranks = ranks; });
  multiply(
      plan, [&](const PlannedPoint& point) { return shapes_for(point, matrix); }, apply_shape);
}

}  // namespace

std::string PlannedPoint::injected_slowdown() const {
  const std::optional<Slowdown>& slowdown = request->slowdown;
  return slowdown ? fmt::format("{}:{:g}", slowdown->rank, slowdown->percent) : "";
}

void check_plan_size(const Plan& plan) {
  std::int64_t points = 0;
  for (const PlannedPoint& point : plan) points += point.repeats;
  check_point_count(points, points > std::ssize(plan));
}

Plan in_rounds(const Plan& plan) {
  Plan rounds = plan;
  for (std::int64_t round = 1;; ++round) {
    const auto before = std::ssize(rounds);
    for (const PlannedPoint& point : plan) {
      if (point.runnable() && round < point.repeats) rounds.emplace_back(point).round = round;
    }
    if (std::ssize(rounds) == before) return rounds;
    if (round % 2 == 1) std::reverse(rounds.begin() + before, rounds.end());
  }
}

std::vector<int> default_rank_counts(int world_size) {
  std::vector<int> counts;
  for (int count = 1; count < world_size; count *= 2) counts.push_back(count);
  counts.push_back(world_size);
  return counts;
}

Plan make_plan(const Request& request, const Catalogue& catalogue, int world_size) {
  const Matrix& matrix = request.matrix;
  if (!matrix.sizes.empty() && std::ranges::count(matrix.sweeps, "weak") > 0 &&
      std::ranges::count(matrix.sweeps, "strong") > 0) {
    throw FlagError(
        "--size",
        "--size is per rank in a weak sweep and global in a strong one, so it cannot serve both; "
        "run them as two launches, or leave --size out");
  }
  Plan plan(1);
  plan.front().request = std::make_shared<const Request>(request);
  plan.front().kernel_headers = &catalogue.kernel_headers;
  PointKey& key = plan.front().key;
  key.backend = device::backend_name();
  if (const auto steps = request.sampling.steps_per_sample) {
    key.flags["steps"] = std::to_string(*steps);
  }
  check_startup_flags(request);
  key.flags.merge(startup_key_flags(request));
  if (request.profile) key.flags["profile"] = "on";
  plan.front().self_messages = request.self_messages;
  if (request.self_messages) key.flags["self_messages"] = "on";
  plan.front().chunk_bytes = request.chunk_bytes.value_or(default_chunk_bytes);
  if (request.chunk_bytes) key.flags["chunk_bytes"] = std::to_string(*request.chunk_bytes);
  plan.front().repeats = request.repeats;
  open_settings(plan.front(), catalogue);
  add_problems(plan, matrix, catalogue);
  add_ways_of_running(plan, matrix, catalogue, world_size);
  return plan;
}

}  // namespace distbench
