#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/input/table_options.hpp"
#include "analysis/report/scaling_report.hpp"
#include "analysis/scaling/best_settings.hpp"
#include "storage/reading.hpp"

// The commands of distbench-report. Each returns its output, and throws InputError.

namespace distbench {

struct ReportRequest {
  std::vector<std::filesystem::path> files;
  Checksum checksum = Checksum::verify;
  std::string encoding;
  TableOptions tables;
  /// Empty for the command's default.
  std::string format;
  std::optional<std::filesystem::path> folder;
  ScalingQuestions asked;
  std::vector<std::string> labels;
  std::vector<std::int64_t> timeline_ranks;
  std::size_t top = 15;
  ProblemRule problems;
  bool fails_on_slower = false;
};

/// The output of a command that judges.
struct CheckOutput {
  std::string text;
  bool passes = false;
};

/// `value`, or the first choice if it is empty.
std::string choice_of(const char* flag, const std::string& value,
                      const std::vector<std::string>& choices);

std::string run_scaling(const ReportRequest& request);
std::string run_timeline(const ReportRequest& request);
std::string run_export(const ReportRequest& request);
std::string run_kernels(const ReportRequest& request);
/// `files` are the earlier results and the later ones.
CheckOutput run_compare(const ReportRequest& request);
std::string run_best(const ReportRequest& request);

}  // namespace distbench
