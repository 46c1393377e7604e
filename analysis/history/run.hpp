#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/point.hpp"

// One launch, as a history keeps it.

namespace distbench {

/// What is measured.
struct Metric {
  std::string name;
  /// Models, never hosts. It may be empty.
  std::string hardware;
  std::string unit;
  bool higher_is_better = false;
  /// Otherwise it is only tracked.
  bool gates = true;
  /// For one of distbench's own points, its key as stored_key.hpp writes it.
  std::string point;

  bool operator==(const Metric&) const = default;
};

/// A value that is tracked beside a measurement. `name` is a place in a list of names.
struct Part {
  std::uint32_t name = 0;
  float value = 0;

  bool operator==(const Part&) const = default;
};

/// In the note of a point that cannot set an efficiency, since it neither computes nor sends.
inline constexpr std::string_view no_messages_code = "no-messages";

inline constexpr std::string_view ceiling_part = "copy ceiling";
/// These are prefixes. All parts but the ceiling and the efficiencies are in seconds.
inline constexpr std::string_view efficiency_part = "efficiency against ";
inline constexpr std::string_view region_part = "region ";
inline constexpr std::string_view kernel_part = "kernel ";

/// A paired run's measurement has as parts the old side's time, and the least that its interval
/// allows. Its outcome, after a prefix, is among its note's codes.
inline constexpr std::string_view paired_low_part = "paired baseline, at least";
inline constexpr std::string_view paired_part = "paired baseline";
inline constexpr std::string_view paired_code = "paired-";

struct Measurement {
  Metric metric;
  Status status = Status::ok;
  /// Only if it is ok.
  double value = 0;
  /// Why it is not ok, or else its warnings' codes.
  std::string note;
  std::string injected_slowdown;
  std::vector<Part> parts;

  bool operator==(const Measurement&) const = default;
};

/// The code that was measured. All but the commit may be unknown.
struct Origin {
  std::string commit;
  std::string branch;
  /// Zero for none.
  std::int64_t pull_request = 0;
  std::string message;
  std::string parent;
  /// These two order the commits. Depth is the count of a commit's ancestors.
  std::string commit_time;
  std::int64_t depth = 0;
  /// Parted by spaces.
  std::string tags;
  std::string merge_base;
  std::string merge_base_time;
  /// Web addresses.
  std::string repository;
  std::string build_url;

  bool operator==(const Origin&) const = default;
};

/// The source of a run that was a profile.
inline constexpr const char* profile_source = "profile";

enum class RunStatus : std::uint8_t { passed, failed, running };

/// All of a run but its measurements.
struct RunFacts {
  std::string launch;
  /// The tool, and its suite if it has several. Empty for a status with no results.
  std::string source;
  std::string runner;
  RunStatus status = RunStatus::passed;
  bool profiled = false;
  /// When it was recorded.
  std::string time;
  Origin origin;
  /// For a paired run, the commit that it alternated with.
  std::string paired_with;

  bool operator==(const RunFacts&) const = default;
};

struct Run : RunFacts {
  std::vector<std::string> part_names;
  std::vector<Measurement> measurements;

  /// Makes a part, and lists its name if that is new.
  Part part(std::string_view name, double value);

  bool operator==(const Run&) const = default;
};

/// A decision that a change, or the loss of a series, is meant.
struct Acceptance {
  /// HistorySeries::id, and its label for people.
  std::string series_id;
  std::string series;
  /// The latest launch that it covers. Empty for a series that vanished.
  std::string launch;
  std::string commit;
  std::string reason;
  std::string time;
  /// Zero for main. In a pull request it holds for a change of up to that size, whatever the
  /// commit.
  std::int64_t pull_request = 0;
  std::int64_t max_percent = 0;

  bool operator==(const Acceptance&) const = default;
};

std::string_view to_text(RunStatus status);
std::optional<RunStatus> run_status_named(std::string_view name);

/// "2026-01-31T12:00:00.000000Z", which sorts as text.
std::string time_text(std::int64_t microseconds_since_1970);
std::int64_t microseconds_now();

/// "pack_stddev" as "pack" and "stddev". Any other name stays whole, with "".
std::pair<std::string, std::string> split_aggregate(const std::string& name);

/// The start of a hash, or all of any other name.
std::string short_commit(const std::string& commit);

/// "PR 12 at 1a2b3c4d", or the same for a branch.
std::string describe_origin(const Origin& origin);

}  // namespace distbench
