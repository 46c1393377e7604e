#include "analysis/plot/heat.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace distbench {
namespace {

constexpr std::array<int, neutral_heat> heat_thresholds{1, 3, 10, 30};

}  // namespace

std::string heat_style(int level) { return fmt::format("solid heat-{}", level); }

int heat_level(double percent) {
  const auto passed = std::ranges::upper_bound(heat_thresholds, std::abs(percent), std::less<>());
  return neutral_heat + (percent < 0 ? -1 : 1) * static_cast<int>(passed - heat_thresholds.begin());
}

void add_heat_scale(Plot& plot) {
  for (int level = 0; level <= 2 * neutral_heat; ++level) {
    const int passed = std::abs(level - neutral_heat);
    const char* sign = level < neutral_heat ? "−" : "+";
    plot.add_key({passed == 0 ? "0" : fmt::format("{}{}%", sign, heat_thresholds.at(passed - 1)),
                  "", heat_style(level)});
  }
}

Axis cell_axis(std::string title, std::int64_t count) {
  const auto cells = static_cast<double>(count);
  Axis axis = linear_axis(std::move(title), {0, std::max(7.0, cells)}, {});
  axis.low = -0.5;
  axis.high = cells - 0.5;
  std::erase_if(axis.ticks, [&](const Tick& tick) {
    return tick.value > axis.high || tick.value != std::floor(tick.value);
  });
  return axis;
}

}  // namespace distbench
