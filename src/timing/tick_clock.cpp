#include "timing/tick_clock.hpp"

#include <fstream>
#include <limits>
#include <string>
#include <utility>

namespace distbench {

TickClock::TickClock() {
  if (platform().is_simulated()) return;
  std::string source;
  std::ifstream("/sys/devices/system/clocksource/clocksource0/current_clocksource") >> source;
  if (source != "tsc" || ticks() == 0) return;

  // The tightest of several, since the process may be interrupted between the two clocks.
  const auto read_both = [this] {
    std::pair<double, std::int64_t> best;
    double min_gap = std::numeric_limits<double>::infinity();
    for (int attempt = 0; attempt < 16; ++attempt) {
      const double before = stopwatch_.seconds();
      const std::int64_t tick = ticks();
      const double gap = stopwatch_.seconds() - before;
      if (gap >= min_gap) continue;
      min_gap = gap;
      best = {before + gap / 2, tick};
    }
    return best;
  };
  constexpr double calibration_seconds = 0.002;
  const auto first = read_both();
  auto last = first;
  while (last.first - first.first < calibration_seconds) last = read_both();
  seconds_per_tick_ = (last.first - first.first) / static_cast<double>(last.second - first.second);
}

}  // namespace distbench
