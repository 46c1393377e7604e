#pragma once

#include <vector>

#include "results/point_key.hpp"

namespace distbench {

/// What --tune chooses.
struct Setting {
  Triple partition{};
  std::string transport;
  bool overlap = true;

  auto operator<=>(const Setting&) const = default;
};

struct TuningTrial {
  Setting setting;
  double step_seconds = 0;

  bool operator==(const TuningTrial&) const = default;
};

/// Empty for a point that had one setting to choose from, or took an earlier point's choice.
struct Tuning {
  /// In the order taken.
  std::vector<TuningTrial> trials;
  /// Those that could have been tried.
  std::int64_t settings = 0;
  double seconds = 0;
  /// What the point took after them.
  double measuring_seconds = 0;

  bool operator==(const Tuning&) const = default;
};

Setting setting_of(const PointKey& key);

/// "2x2x1, mpi-host, overlap on". Launches keep their choices in these words.
std::string to_text(const Setting& setting);

/// What --tune chose for a point, and from what.
std::string describe_tuning(const PointKey& key, const Tuning& tuning);

}  // namespace distbench
