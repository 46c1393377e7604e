#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <regex>
#include <string>
#include <vector>

#include "storage/reading.hpp"

namespace distbench::driver {

using Words = std::vector<std::string>;

/// What distbench-run was asked to do. Whatever is empty was not given.
struct Request {
  /// The program and its arguments, with their {KEY}s.
  Words command;
  /// What tells one standard input from another, if there is any.
  std::string input;
  Words launcher;
  std::string sweep;
  std::vector<std::int64_t> ranks;
  std::optional<std::int64_t> ranks_per_node;
  std::int64_t repeats = 1;
  std::map<std::string, Words> sets;
  std::string name;

  std::string step;
  std::int64_t warm_up_steps = 1;
  /// Each is NAME=KIND.
  Words regions;
  std::optional<std::regex> metric;

  /// The old command of a paired run.
  Words versus;
  /// GOOD..BAD, and the shell's command that builds a commit.
  std::string bisect;
  std::string build;
  /// What each paired run may take.
  std::int64_t max_pairs = 40;
  double budget_seconds = 3600;

  std::filesystem::path output = "results.h5";
  bool has_output = false;
  bool clear = false;
  bool resume = false;
  Checksum checksum = Checksum::verify;
  bool retry_failed = false;
  std::optional<double> timeout_seconds;
  bool dry_run = false;
  bool prints_json = false;
  std::string command_line;

  [[nodiscard]] bool pairs() const { return !versus.empty() || !bisect.empty(); }
};

/// Nothing, once it has printed the help or the version. Throws InputError.
std::optional<Request> read_request(const Words& arguments);

}  // namespace distbench::driver
