#pragma once

#include <functional>

#include "timing/step_timeline.hpp"

namespace distbench {

/// A rank's time on a run queue, by what it was doing.
struct Delays {
  double working_seconds = 0;
  double communicating_seconds = 0;
};

/// Tells a delay to a rank's work from one while it only waited. Reading the delay at every mark
/// would cost too much, but a long one makes a long region, which is looked at as soon as it ends.
class DelayMeter {
 public:
  /// Between looks, which take about a thousandth of that.
  static constexpr double interval_seconds = 1e-3;

  /// `read` gives the thread's total delay so far.
  explicit DelayMeter(std::function<double()> read) : read_(std::move(read)) {}

  /// Counts from `time`, when the timeline is as given.
  void restart(double time, const StepTimeline& timeline);
  /// At `time`, just after a stay of `seconds` in that row was added to the timeline.
  void look(double time, int row, double seconds, const StepTimeline& timeline);

  [[nodiscard]] const Delays& totals() const { return totals_; }

 private:
  std::function<double()> read_;
  double last_time_ = 0;
  double last_delay_ = 0;
  /// The timeline's own totals.
  Delays last_spent_;
  Delays totals_;
};

}  // namespace distbench
