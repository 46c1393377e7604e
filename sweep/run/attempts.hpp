#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "results/point_names.hpp"
#include "results/results.hpp"

namespace distbench {

/// What --resume does with a point.
enum class Resumption { measure, leave, record_as_killed };

/// What this launch could make of a point, beyond what its key says.
struct LaunchConditions {
  bool runnable = true;
  /// As is_crowded().
  bool crowded = false;
  /// As --snapshots.
  std::optional<std::int64_t> snapshots;
  /// Which of its repeats this is, from 0.
  std::int64_t round = 0;
};

/// What became of one build's earlier tries at each point. It points into the results.
class Attempts {
 public:
  /// Failures do not count if `retry_failed`, nor if they came before a launch that had it.
  /// `running` has the IDs of the launches that have not ended.
  Attempts(const Results& results, const std::string& build_id, bool retry_failed,
           const std::set<std::string>& running = {});

  /// `point` is from describe_attempt().
  [[nodiscard]] Resumption next(const std::string& point, const LaunchConditions& conditions) const;

  /// The stored point that stands for it. Each round has another that will do, from the last back.
  /// Failing that it is the last that will not, or null.
  [[nodiscard]] const Point* outcome(const std::string& point,
                                     const LaunchConditions& conditions) const;

 private:
  struct Tries {
    std::vector<const Point*> stored;
    int failed = 0;
    int killed = 0;
    /// They got as far as their snapshots.
    int unfinished = 0;
  };

  std::map<std::string, Tries> tries_;
};

}  // namespace distbench
