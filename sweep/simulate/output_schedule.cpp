#include "sweep/simulate/output_schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/input_error.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {
namespace {

/// A time that falls short by this share of a step is only round-off: ten steps of 0.1 reach 1.
constexpr double step_slack = 1e-3;

}  // namespace

std::string format_case_time(double time, const std::string& units) {
  return with_units(fmt::format("{:.7g}", time), printable(units));
}

OutputSchedule::OutputSchedule(const SimulateRequest& request, double start, double after_a_step,
                               const std::string& units)
    : request_(request), time_(start) {
  const double step = after_a_step - start;
  if (!std::isfinite(step) || step <= 0) {
    throw InputError(
        "this case's time does not advance with its steps, so it would never reach --until; "
        "choose another --case");
  }
  if (request.until <= start) {
    throw InputError(
        fmt::format("--until {} is not after the case's start, at {}; give a later time",
                    request.until, format_case_time(start, units)));
  }
  if (request.every < step * (1 - step_slack)) {
    throw InputError(
        fmt::format("--every {} is shorter than this case's step, which is {}; give at least that",
                    request.every, format_case_time(step, units)));
  }
  intervals_ = intervals_by(start, step);
  const double steps = std::max(1.0, std::ceil((request.until - start) / step - step_slack));
  expected_files_ = 2 + intervals_by(start + (steps - 1) * step, step) - intervals_;
}

double OutputSchedule::intervals_by(double time, double step) const {
  return std::floor((time + step_slack * step) / request_.every);
}

bool OutputSchedule::advance_to(double time) {
  const double step = time - std::exchange(time_, time);
  is_finished_ = time + step_slack * step >= request_.until;
  const double before = std::exchange(intervals_, std::max(intervals_, intervals_by(time, step)));
  return is_finished_ || intervals_ > before;
}

}  // namespace distbench
