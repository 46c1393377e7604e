#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cli/commands.hpp"
#include "analysis/history/origin.hpp"
#include "storage/reading.hpp"

// The commands of distbench-report that keep and judge a history. Each throws InputError.

namespace distbench {

/// A text is empty where its flag was not given.
struct HistoryRequest {
  std::filesystem::path history;
  std::vector<std::filesystem::path> files;
  Checksum checksum = Checksum::verify;
  std::string encoding;
  /// For ingest, where a run is from. For check and accept, which run is meant.
  OriginFlags origin;
  std::optional<std::string> runner;
  std::string status;
  std::string baseline;
  std::string rule;
  std::optional<double> sigmas;
  std::filesystem::path rerun_suite;
  std::filesystem::path paired_suite;
  /// The old side of a paired run, and its commit if its results do not record that.
  std::filesystem::path paired_results;
  std::string paired_commit;
  std::string format;
  std::string series;
  std::string reason;
  std::filesystem::path folder;
  std::string data_url;
};

std::string run_ingest(const HistoryRequest& request);
CheckOutput run_check(const HistoryRequest& request);
std::string run_accept(const HistoryRequest& request);
std::string run_changes(const HistoryRequest& request);
std::string run_dashboard(const HistoryRequest& request);

}  // namespace distbench
