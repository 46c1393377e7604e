#pragma once

#include "analysis/gate/tracker.hpp"
#include "analysis/history/history.hpp"

namespace distbench {

/// What a paired run's sample says, besides its value.
struct PairedSample {
  Pairing pairing;
  const Revision* against = nullptr;
  /// What that commit took, in the same run.
  double old_value = 0;
  double percent = 0;
};

/// From the paired run's own word.
Pairing::Finding finding_of(std::string_view outcome);

/// Nothing for an ordinary run's sample, or if the history lacks the commit that it was paired
/// with.
std::optional<PairedSample> paired_sample(const History& history, const Sample& sample);

}  // namespace distbench
