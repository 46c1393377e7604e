#include "analysis/gate/paired_sample.hpp"

#include <algorithm>
#include <cmath>

namespace distbench {

Pairing::Finding finding_of(std::string_view outcome) {
  if (outcome == "slower") return Pairing::Finding::slower;
  return outcome == "same" || outcome == "faster" ? Pairing::Finding::no_slower
                                                  : Pairing::Finding::undecided;
}

std::optional<PairedSample> paired_sample(const History& history, const Sample& sample) {
  const std::string& commit = sample.run->paired_with;
  if (commit.empty()) return std::nullopt;
  const auto against = std::ranges::find(
      history.revisions(), commit,
      [](const Revision& revision) -> const std::string& { return revision.origin.commit; });
  const auto part_named = [&](std::string_view name) -> double {
    const auto found = std::ranges::find_if(
        sample.parts, [&](const Part& part) { return history.part_names()[part.name] == name; });
    return found == sample.parts.end() ? 0 : found->value;
  };
  const double old_value = part_named(paired_part);
  const std::size_t code = sample.note->rfind(paired_code);
  if (against == history.revisions().end() || old_value <= 0 || code == std::string::npos)
    return std::nullopt;
  Pairing pairing{.finding = finding_of(sample.note->substr(code + paired_code.size())),
                  .against = against->place};
  if (const double low = part_named(paired_low_part); low > 0)
    pairing.max_change = std::log(sample.value / low);
  return PairedSample{pairing, &*against, old_value, 100 * (sample.value / old_value - 1)};
}

}  // namespace distbench
