#pragma once

#include "application/gathering.hpp"
#include "driver/plan.hpp"

namespace distbench::driver {

using application::Gathered;

inline constexpr const char* no_metric_code = "no-metric";

/// Beside the output, since every node must be able to write there.
std::filesystem::path logs_folder(const Request& request);

/// Checks the output, makes the folder of logs, and does any --clear. Throws InputError.
void prepare_output(const Request& request);

/// What one launch measured.
struct Launched {
  Results results;
  std::filesystem::path log;
  /// Empty if it went well.
  std::string failure;
};

/// Launches a distbench command, which measures its own points. Nothing if it was stopped.
std::optional<Launched> launch_distbench(const Request& request, const PlannedPoint& planned);

/// Launches the point once. It is a failed point if that goes wrong, and nothing if it was stopped.
std::optional<Gathered> launch_once(const Request& request, const PlannedPoint& planned,
                                    const RankParts& parts, const std::function<void()>& meanwhile);

}  // namespace distbench::driver
