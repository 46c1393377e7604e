#pragma once

#include <string>
#include <vector>

#include "analysis/history/history.hpp"

// What fails a run, whatever its speed.

namespace distbench {

enum class FailureKind { wrong, failed, incomplete, vanished };

std::string_view to_text(FailureKind kind);

inline constexpr const char* still_running = "it is still running, or ended without a word";

struct Failure {
  FailureKind kind = FailureKind::failed;
  std::string runner;
  /// Null for a whole run.
  const HistorySeries* series = nullptr;
  std::string reason;

  [[nodiscard]] bool is_acceptable() const {
    return kind == FailureKind::vanished && series != nullptr;
  }
  /// One line.
  [[nodiscard]] std::string text() const;
};

/// `earlier` are the revisions whose series the head should have too, oldest first.
std::vector<Failure> failures_at(const History& history, const Revision& head,
                                 std::span<const Revision* const> earlier);

}  // namespace distbench
