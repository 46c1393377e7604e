#pragma once

#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <vector>

namespace distbench {

struct Tick {
  double value = 0;
  /// Empty for a minor tick.
  std::string label;
};

struct Axis {
  std::string title;
  bool logarithmic = false;
  double low = 0;
  double high = 1;
  /// In order.
  std::vector<Tick> ticks;

  /// From 0 at `low` to 1 at `high`, and no further.
  [[nodiscard]] double share(double value) const;
};

/// The least and the most of some values.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void add(double value);
  [[nodiscard]] bool empty() const { return low > high; }
};

/// How a tick's value is written.
struct Unit {
  std::string symbol;
  /// The prefix follows the value, as in "500 µs" and "2 ms".
  bool prefixed = false;

  [[nodiscard]] std::string format(double value) const;
};

/// Covers positive values, at ticks of 1, 2 and 5. A narrow extent is widened to a factor of two,
/// so that noise does not look like a trend.
Axis log_axis(std::string title, Extent extent, const Unit& unit);

Axis linear_axis(std::string title, Extent extent, const Unit& unit);

/// Logarithmic, with a tick at each count if they are few, and otherwise at the powers of two.
Axis rank_axis(std::string title, const std::set<std::int64_t>& counts);

/// A slot for each label, centred on 0, 1, 2 and so on.
Axis slot_axis(std::string title, const std::vector<std::string>& labels);

}  // namespace distbench
