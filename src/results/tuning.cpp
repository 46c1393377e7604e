#include "results/tuning.hpp"

#include <fmt/format.h>

#include <set>

#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {

Setting setting_of(const PointKey& key) {
  return {key.partition, key.transport, key.overlap == true};
}

std::string to_text(const Setting& setting) {
  return fmt::format("{}, {}, overlap {}", to_text(setting.partition), setting.transport,
                     setting.overlap ? "on" : "off");
}

std::string describe_tuning(const PointKey& key, const Tuning& tuning) {
  std::string choice = "--tune chose " + to_text(setting_of(key));
  if (tuning.trials.empty()) return choice;
  std::set<Setting> tried;
  for (const TuningTrial& trial : tuning.trials) tried.insert(trial.setting);
  const std::string cost =
      key.source == Source::simulated || tuning.measuring_seconds == 0
          ? ""
          : fmt::format(", which took {}, and measuring it {}", format_seconds(tuning.seconds),
                        format_seconds(tuning.measuring_seconds));
  return fmt::format(
      "{}, by {} of {}its {}{}", choice, counted(std::ssize(tuning.trials), "trial"),
      std::ssize(tried) == tuning.settings ? "" : fmt::format("{} of ", tried.size()),
      counted(tuning.settings, "setting"), cost);
}

}  // namespace distbench
