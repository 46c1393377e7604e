#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// One stalled rank stalls all the others, and MPI is of no use by then. So they answer in files.

namespace distbench {

struct RankState {
  int rank = 0;
  std::string host;
  std::string stage;
  /// Empty outside any region.
  std::string region;
  /// For other ranks.
  bool waiting = false;
  /// The regions that it has entered.
  std::uint64_t progress = 0;
};

/// Names the rank, of `ranks` in all, that holds up the others. There is at least one answer.
std::string blame_for_stall(std::vector<RankState> answers, int ranks);

/// Where the ranks of one watch, which `id` names, answer: beside the output, which all can see.
std::filesystem::path stall_report_folder(const std::filesystem::path& output,
                                          const std::string& id);

/// Writes one rank's state, and reads them all. Nothing here throws.
class StallReport {
 public:
  explicit StallReport(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void answer(const RankState& own);
  void withdraw();

  /// All the answers, for the first rank to ask, or for one that could not answer.
  [[nodiscard]] std::optional<std::vector<RankState>> take_answers(const RankState& own) const;

 private:
  std::filesystem::path folder_;
  /// Empty until there is an answer.
  std::filesystem::path own_file_;
};

}  // namespace distbench
