#include "analysis/gate/paired_sample.hpp"

#include <algorithm>

namespace distbench {

Pairing::Finding finding_of(std::string_view outcome, double percent) {
  if (outcome == "slower") return Pairing::Finding::slower;
  return percent < floor_percent ? Pairing::Finding::cleared : Pairing::Finding::open;
}

std::optional<PairedSample> paired_sample(const History& history, const Sample& sample) {
  const std::string& commit = sample.run->paired_with;
  if (commit.empty()) return std::nullopt;
  const auto against = std::ranges::find(
      history.revisions(), commit,
      [](const Revision& revision) -> const std::string& { return revision.origin.commit; });
  const auto old_part = std::ranges::find_if(sample.parts, [&](const Part& part) {
    return history.part_names()[part.name] == paired_part && part.value > 0;
  });
  const std::size_t code = sample.note->rfind(paired_code);
  if (against == history.revisions().end() || old_part == sample.parts.end() ||
      code == std::string::npos) {
    return std::nullopt;
  }
  const double percent = 100 * (sample.value / old_part->value - 1);
  return PairedSample{
      {finding_of(sample.note->substr(code + paired_code.size()), percent), against->place},
      &*against,
      old_part->value,
      percent};
}

}  // namespace distbench
