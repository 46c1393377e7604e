#include "sweep/simulate/progress_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sweep/simulate/output_schedule.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {

std::string progress_line(const RunProgress& progress) {
  const double done = progress.time - progress.start;
  // Rounded down, so that only the end is 100%, but not for round-off's sake.
  const double percent =
      std::min(100.0, std::floor(100 * done / (progress.until - progress.start) + 1e-6));
  std::string line = fmt::format("[{:3.0f}%] t = {}, step {}", percent,
                                 format_case_time(progress.time, progress.time_units),
                                 format_count(progress.step));
  if (done > 0 && progress.wall_seconds > 0) {
    const double rate = done / progress.wall_seconds;
    line += fmt::format(", {} per second", with_units(format_number(rate), progress.time_units));
    if (percent < 100) {
      line += fmt::format(", about {} left", format_wait((progress.until - progress.time) / rate));
    }
  }
  for (const auto& [name, value, units] : progress.diagnostics) {
    line += fmt::format(", {} = {}", name, with_units(fmt::format("{:.4g}", value), units));
  }
  if (!progress.file.empty()) line += ": " + progress.file;
  return printable(line) + "\n";
}

}  // namespace distbench
