#include "storage/tuning_layout.hpp"

#include <algorithm>

#include "results/limits.hpp"

namespace distbench {

void write_tuning(const hdf5::Group& point, const Tuning& tuning) {
  if (tuning.trials.empty()) return;
  std::vector<std::int64_t> partitions;
  std::vector<std::string> transports;
  std::vector<std::int64_t> overlaps;
  std::vector<double> times;
  for (const auto& [setting, seconds] : tuning.trials) {
    partitions.insert(partitions.end(), setting.partition.begin(), setting.partition.end());
    transports.push_back(setting.transport);
    overlaps.push_back(setting.overlap ? 1 : 0);
    times.push_back(seconds);
  }
  const hdf5::Group group = point.create("tuning");
  group.set_attribute("settings", tuning.settings);
  group.set_attribute("seconds", tuning.seconds);
  group.set_attribute("measuring_seconds", tuning.measuring_seconds);
  group.write("partition", partitions, "ranks", times.size());
  group.write("transport", transports);
  group.write("overlap", overlaps, "1");
  group.write("step_seconds", times, "s");
}

Tuning read_tuning(const hdf5::Group& point) {
  if (!point.has("tuning")) return {};
  const hdf5::Group group = point.open("tuning");
  const auto partitions = group.read<std::int64_t>("partition");
  const auto transports = group.read<std::string>("transport");
  const auto overlaps = group.read<std::int64_t>("overlap");
  const auto times = group.read<double>("step_seconds");
  if (partitions.size() != 3 * times.size() || transports.size() != times.size() ||
      overlaps.size() != times.size()) {
    throw hdf5::Error(group.path() + " has columns of different lengths");
  }
  if (!std::ranges::all_of(times, [](double one) { return one > 0 && is_plausible(one); }))
    throw hdf5::Error(group.path() + "/step_seconds " + implausible);
  Tuning tuning{.settings = group.attribute<std::int64_t>("settings"),
                .seconds = group.attribute<double>("seconds"),
                .measuring_seconds = group.attribute<double>("measuring_seconds")};
  for (std::size_t row = 0; row < times.size(); ++row) {
    const Triple partition{partitions[3 * row], partitions[3 * row + 1], partitions[3 * row + 2]};
    tuning.trials.push_back({{partition, transports[row], overlaps[row] != 0}, times[row]});
  }
  return tuning;
}

}  // namespace distbench
