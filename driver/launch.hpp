#pragma once

#include "application/gathering.hpp"
#include "driver/plan.hpp"
#include "storage/store.hpp"

namespace distbench::driver {

using application::Gathered;

inline constexpr const char* no_metric_code = "no-metric";

/// Beside the output, since every node must be able to write there.
std::filesystem::path logs_folder(const Request& request);

/// Checks the output, makes the folder of logs, and does any --clear. Throws InputError.
void prepare_output(const Request& request);

/// Returns false if the store refuses the point. It then goes to a temporary file, or else is only
/// in `shown_in`, and an error that begins with `opening` says which.
bool save_or_rescue(const Store& store, const Point& point, const Results& results,
                    std::string_view opening, std::string_view shown_in);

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
