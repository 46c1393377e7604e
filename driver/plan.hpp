#pragma once

#include "driver/program.hpp"
#include "results/results.hpp"

namespace distbench::driver {

/// What goes into each rank, and where that is.
struct RankParts {
  std::filesystem::path folder;
  std::filesystem::path mpi_library;

  /// Beside this program, wherever it was installed. Throws InputError if they are missing.
  static RankParts find();
};

/// One point, whose every repeat is a launch.
struct PlannedPoint {
  /// As far as it is known before a launch.
  PointKey key;
  std::int64_t nodes = 1;
  Words launcher;
  Words command;
  Program program;
  /// Otherwise it uses no MPI, and is timed by the wall.
  bool is_intercepted = true;
  /// With their {KEY}s, so that they are the same throughout a sweep.
  std::string arguments;
  std::string build;
  /// The same for all points of a series, whenever they are launched.
  std::string series_id;

  /// The same for all of its repeats. It begins with series_id, and a dash.
  [[nodiscard]] std::string id() const;
  /// The launcher, and then the command.
  [[nodiscard]] Words words() const;
};

struct Plan {
  std::vector<PlannedPoint> points;
  /// Indices of those, round by round, and shuffled within each so that drift falls on all alike.
  std::vector<std::size_t> launches;
  /// What --resume found done.
  Results earlier;
};

/// The checks that need no file. Throws InputError.
void check_command(const Request& request);

/// Throws InputError if anything could not be launched.
std::vector<PlannedPoint> plan_points(const Request& request, const RankParts& parts);

/// `stored` is what the output holds, which counts only under --resume.
Plan plan_launches(const Request& request, std::vector<PlannedPoint> points, const Results& stored);

}  // namespace distbench::driver
