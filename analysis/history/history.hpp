#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/history/run.hpp"

// A whole history in memory, in order, and indexed by series.

namespace distbench {

struct HistorySeries;
struct Revision;
struct StoredRun;

/// A Measurement, without what its series holds.
struct Sample {
  const StoredRun* run = nullptr;
  /// A place in History::series().
  std::uint32_t series = 0;
  Status status = Status::ok;
  double value = 0;
  std::span<const Part> parts;
  /// Never null.
  const std::string* note = nullptr;
  const std::string* injected_slowdown = nullptr;
};

struct StoredRun : RunFacts {
  const Revision* revision = nullptr;
  std::vector<Sample> samples;
  /// Their names are places in History::part_names().
  std::vector<Part> parts;
  /// It has passed, with no point wrong or failed.
  bool sound = false;
};

/// A commit on main, in a pull request or on another branch, with its runs.
struct Revision {
  /// Its place in History::revisions().
  std::size_t place = 0;
  bool on_main = false;
  /// It was on main until a force-push.
  bool is_gone = false;
  /// It is newer than the main of the checkout that the history was read in.
  bool is_past_tip = false;
  /// What its runs know between them.
  Origin origin;
  /// In order of time. Never empty.
  std::vector<const StoredRun*> runs;
};

/// One metric on one runner.
struct HistorySeries {
  Metric metric;
  std::string runner;
  std::string source;
  /// For one of distbench's own points.
  std::optional<PointKey> key;
  /// By revision, and then by time.
  std::vector<const Sample*> samples;

  /// Eight digits that stand for it in commands, files and links.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::string label() const;
};

class History {
 public:
  History(const History&) = delete;
  History(History&&) = default;
  History& operator=(const History&) = delete;
  History& operator=(History&&) = default;
  ~History() = default;

  /// Those on main first, oldest first. The others follow in the order of their first runs.
  [[nodiscard]] const std::vector<Revision>& revisions() const { return revisions_; }
  [[nodiscard]] std::span<const Revision> main() const { return {revisions_.data(), on_main_}; }
  [[nodiscard]] const std::vector<HistorySeries>& series() const { return series_; }
  [[nodiscard]] const std::vector<std::string>& part_names() const { return part_names_; }
  [[nodiscard]] const std::vector<Acceptance>& acceptances() const { return acceptances_; }

 private:
  friend class HistoryBuilder;
  History() = default;

  std::vector<std::unique_ptr<StoredRun>> runs_;
  std::vector<Revision> revisions_;
  std::size_t on_main_ = 0;
  std::vector<HistorySeries> series_;
  std::vector<std::string> part_names_;
  std::vector<Acceptance> acceptances_;
  std::unordered_set<std::string> notes_;
};

/// Is given main's revisions, oldest first, and marks those that are gone.
using MarkGone = std::function<void(std::span<Revision>)>;

/// Takes runs one by one, in any order, and keeps little of each.
class HistoryBuilder {
 public:
  void add(const Run& run);
  void add(const Acceptance& acceptance) { history_.acceptances_.push_back(acceptance); }

  /// `main_branch` is empty for main or master.
  History finish(const std::string& main_branch = {}, const MarkGone& mark_gone = {}) &&;

 private:
  std::uint32_t series_for(const Run& run, const Metric& metric);
  void drop_repeated_launches();
  void group_into_revisions(const std::string& main_branch);
  void take_off_main(const MarkGone& mark_gone);

  History history_;
  std::unordered_map<std::string, std::uint32_t> series_places_;
  std::unordered_map<std::string, std::uint32_t> part_places_;
  std::string series_key_;
};

/// The source of github-action-benchmark's runs starts with this. They are always on main.
inline constexpr std::string_view action_source = "github-action-benchmark: ";

}  // namespace distbench
