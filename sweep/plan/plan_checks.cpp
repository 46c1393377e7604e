
#include <fmt/format.h>

#include <algorithm>

#include "sweep/plan/plan.hpp"
#include "sweep/plan/selection.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// If points match, but none of them can run, the first one's refusal is the message.
template <class Matches>
void require_runnable(const Plan& plan, Matches matches) {
  const PlannedPoint* refused = nullptr;
  for (const PlannedPoint& point : plan) {
    if (!matches(point)) continue;
    if (point.runnable()) return;
    if (refused == nullptr) refused = &point;
  }
  if (refused != nullptr) throw FlagError(refused->refusal.flag, refused->refusal.text);
}

template <class Value, class Member, class Part>
void require_each(const Plan& plan, const std::vector<Value>& values, Member Part::*member) {
  for (const auto& value : values) {
    require_runnable(plan, [&](const PlannedPoint& point) { return point.key.*member == value; });
  }
}

void check_partition(const Plan& plan, const Triple& shape) {
  const auto has_shape = [&](const PlannedPoint& point) { return point.key.partition == shape; };
  if (std::ranges::none_of(plan, has_shape)) {
    throw FlagError(
        "--partition",
        fmt::format(
            "--partition {0} is for {1}, but no point has that many; add --ranks {2}, or use a "
            "partition of {3}",
            to_text(shape), counted(product(shape), "rank"), product(shape),
            counted(plan.back().key.ranks, "rank")));
  }
  require_runnable(plan, has_shape);
}

void check_slowdown(const Plan& plan, const Slowdown& slowdown) {
  int maximum = 0;
  for (const PlannedPoint& point : plan) {
    if (point.runnable()) maximum = std::max(maximum, point.ranks());
  }
  if (slowdown.rank < maximum) return;
  throw FlagError(
      "--inject-slowdown",
      fmt::format(
          "--inject-slowdown names rank {}, but the largest point has {}; use a rank from 0 to {}",
          slowdown.rank, counted(maximum, "rank"), maximum - 1));
}

}  // namespace

void check_every_value_runs(const Request& request, const Plan& plan) {
  const Matrix& matrix = request.matrix;
  require_runnable(plan, [](const PlannedPoint& /*point*/) { return true; });
  require_each(plan, matrix.ranks, &PointKey::ranks);
  for (const GivenSize& size : matrix.sizes) {
    require_runnable(plan, [&](const PlannedPoint& point) {
      return point.key.size == size.cells_for(point.chosen_case->dimensions);
    });
  }
  require_each(plan, matrix.sweeps, &PointKey::sweep);
  require_each(plan, matrix.cases, &PointKey::case_name);
  require_each(plan, matrix.transports, &PointKey::transport);
  require_each(plan, matrix.overlaps, &PointKey::overlap);
  for (const Precision precision : matrix.precisions) {
    require_runnable(plan, [&](const PlannedPoint& point) { return point.precision == precision; });
  }
  for (const auto& option : matrix.options) {
    for (const std::string& value : option.second) {
      require_runnable(plan, [&](const PlannedPoint& point) {
        const std::vector<CaseOption>& options = point.chosen_case->options;
        const auto own = std::ranges::find(options, option.first, &CaseOption::name);
        return own != options.end() && suitable_value(*own, value) == point.options.at(own->name);
      });
    }
  }
  for (const std::optional<Triple>& shape : matrix.partitions) {
    if (shape) check_partition(plan, *shape);
  }
  if (request.slowdown) check_slowdown(plan, *request.slowdown);
}

}  // namespace distbench
