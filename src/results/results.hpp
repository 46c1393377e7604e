#pragma once

#include <map>
#include <string>
#include <vector>

#include "results/point.hpp"
#include "results/point_names.hpp"

namespace distbench {

/// Where a launch's ranks ran, one entry per rank. A point on p ranks used the first p.
struct Placement {
  std::vector<std::int64_t> world_rank;
  std::vector<std::string> host;
  std::vector<std::string> cores;
  std::vector<std::string> gpu_uuid;
  /// Those of its cores and of its GPU, as lists like `cores`. Older launches have none.
  std::vector<std::string> numa_domains;
  std::vector<std::string> gpu_numa_domains;

  bool operator==(const Placement&) const = default;
};

/// One run of the `distbench` command.
struct Launch {
  /// Named facts, such as "command_line" and "build_id". docs/file-format.md lists them.
  Settings provenance;
  Placement placement;
  /// Each point that it meant to measure, by describe_attempt(), so that missing ones are known.
  std::vector<std::string> plan;

  bool operator==(const Launch&) const = default;
};

struct Results {
  /// By launch ID.
  std::map<std::string, Launch> launches;
  /// In order of ID, which is the order of measurement.
  std::vector<Point> points;

  bool operator==(const Results&) const = default;
};

/// Points pool only if their launches agree in this fact.
inline constexpr const char* build_fact = "build_id";
/// The arguments that distbench-run gave its program, before it filled in their {KEY}s. Points pool
/// only if their launches agree in this fact too.
inline constexpr const char* arguments_fact = "arguments";
/// The other facts of a launch by distbench-run.
inline constexpr const char* driver_command_fact = "run_command";
inline constexpr const char* launcher_fact = "launcher";
inline constexpr const char* log_fact = "log";
/// What --resume knows a point by, since its key is not whole until its launch.
inline constexpr const char* planned_point_fact = "planned_point";
inline constexpr const char* step_candidates_fact = "step_candidates";
/// Both launches of a pair in a paired run have the same value: the run's ID, a slash and a number.
inline constexpr const char* pair_fact = "pair";
/// The commit that distbench was built from, with the suffix if that had uncommitted edits.
inline constexpr const char* commit_fact = "commit";
inline constexpr std::string_view dirty_suffix = "-dirty";
/// With a hash of describe_key() after it, the fact that keeps --tune's choice for a point.
inline constexpr const char* tuned_fact_prefix = "tuned_";
/// The fact that a launch gains if a signal stops it in good order.
inline constexpr const char* stopped_fact = "stopped";
/// The fact of a launch on a simulated cluster, which it names.
inline constexpr const char* simulated_fact = "simulated";
/// The folders that a launch writes snapshots in, one on each line.
inline constexpr const char* snapshot_folders_fact = "snapshot_folders";
/// The fact of a launch with --retry-failed.
inline constexpr const char* retry_fact = "retry_failed";

/// `index` is the point's place in its launch's plan.
std::string point_id(const std::string& launch_id, std::size_t index);

/// Null if there is none with that ID.
const Point* find_point(const Results& results, const std::string& id);

/// One fact of a launch's provenance, or "" if it is unknown.
std::string fact_of(const Results& results, const std::string& launch_id, const std::string& name);

/// A point whose build is unknown has its launch's ID for one, and so pools with no other.
std::string build_of(const Point& point, const Results& results);

}  // namespace distbench
