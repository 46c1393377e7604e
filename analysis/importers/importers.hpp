#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "analysis/history/run.hpp"
#include "analysis/profiles/profile.hpp"
#include "results/results.hpp"
#include "storage/reading.hpp"

// Turns files into runs. Only a whole history's runs come with their origin and time.

namespace distbench {

struct ImportedRun {
  Run run;
  /// Whether run.launch tells this launch from every other. If not, it is a hash of the values,
  /// which another commit or runner may repeat.
  bool is_identified = true;
  /// For messages.
  std::string file;
  /// The commit that its results say they were built from, if they do.
  std::string recorded_commit;
};

/// Whether the history has a launch of this ID. An empty one stands for an empty history.
using HasLaunch = std::function<bool(const std::string&)>;

/// Recognises each file by its content. Throws InputError.
std::vector<ImportedRun> import_runs(const std::vector<std::filesystem::path>& files,
                                     Checksum checksum = Checksum::verify,
                                     const std::string& encoding = {},
                                     const HasLaunch& has_launch = {});

/// One for each launch.
std::vector<Run> runs_of(const Results& results);

/// One for each paired run that both sides have. Throws InputError if there is none.
std::vector<ImportedRun> import_paired_runs(const Results& old_side, const Results& new_side,
                                            const std::string& old_commit);

/// The longest kernels and ranges, in seconds per call.
Run run_of(const Profile& profile);

/// Whether it starts as JSON or as github-action-benchmark's data.js does.
bool is_benchmark_json(std::string_view text);

/// Throws InputError, with a complaint that follows the file's name.
std::vector<ImportedRun> parse_benchmark_json(std::string_view text,
                                              const HasLaunch& has_launch = {});

/// A hash of a run's measurements and of `salt`, as a launch's ID.
std::string launch_id_for(const Run& run, const std::string& salt);

}  // namespace distbench
