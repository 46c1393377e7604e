#include "timing/batches.hpp"

#include <algorithm>
#include <cmath>

namespace distbench {

BatchTimes time_batches(std::int64_t repeats, const TimeBatch& time_batch,
                        const std::function<bool(const BatchTimes&)>& enough) {
  BatchTimes times;
  do {
    const double seconds = time_batch(repeats);
    times.elapsed_seconds += seconds;
    times.seconds.push_back(seconds / static_cast<double>(repeats));
  } while (!enough(times));
  return times;
}

std::vector<double> time_batches(std::int64_t repeats, const TimeBatch& time_batch,
                                 std::size_t batches) {
  const auto enough = [&](const BatchTimes& times) { return times.seconds.size() >= batches; };
  return time_batches(repeats, time_batch, enough).seconds;
}

std::int64_t repeats_lasting(double seconds, double each_seconds, std::int64_t max_repeats) {
  const double repeats = std::ceil(seconds / std::max(each_seconds, 1e-9));
  return static_cast<std::int64_t>(std::clamp(repeats, 1.0, static_cast<double>(max_repeats)));
}

}  // namespace distbench
