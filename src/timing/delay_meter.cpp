#include "timing/delay_meter.hpp"

#include <algorithm>
#include <utility>

namespace distbench {
namespace {

double& part_for(Delays& parts, RegionKind kind) {
  return is_communication(kind) ? parts.communicating_seconds : parts.working_seconds;
}

Delays time_spent(const StepTimeline& timeline) {
  Delays spent;
  for (const StepTimeline::Row& row : timeline.rows()) part_for(spent, row.kind) += row.seconds;
  return spent;
}

}  // namespace

void DelayMeter::restart(double time, const StepTimeline& timeline) {
  last_time_ = time;
  last_delay_ = read_();
  last_spent_ = time_spent(timeline);
  totals_ = {};
}

void DelayMeter::look(double time, int row, double seconds, const StepTimeline& timeline) {
  const double total_delay = read_();
  double passed = time - std::exchange(last_time_, time);
  double delay = total_delay - std::exchange(last_delay_, total_delay);
  const Delays before = std::exchange(last_spent_, time_spent(timeline));
  Delays spent{last_spent_.working_seconds - before.working_seconds,
               last_spent_.communicating_seconds - before.communicating_seconds};
  if (seconds >= passed / 2) {
    const double own = std::min(delay, seconds);
    if (row != StepTimeline::outside_steps) {
      part_for(totals_, timeline.rows()[row].kind) += own;
      part_for(spent, timeline.rows()[row].kind) -= seconds;
    }
    delay -= own;
    passed -= seconds;
  }
  if (passed <= 0) return;
  const double share = std::min(1.0, delay / passed);
  totals_.working_seconds += share * std::max(0.0, spent.working_seconds);
  totals_.communicating_seconds += share * std::max(0.0, spent.communicating_seconds);
}

}  // namespace distbench
