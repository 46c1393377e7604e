#pragma once

#include "analysis/scaling/paired_run.hpp"
#include "driver/side.hpp"

namespace distbench::driver {

/// Launches an old and a new command in turn, and judges them after each pair.
class Alternation {
 public:
  enum class End { enough, out_of_budget, failed, stopped };

  /// Whether a point needs no more pairs.
  using IsEnough = std::function<bool(const PairedRun& run, const PairedPoint& point)>;

  struct Hooks {
    IsEnough is_enough;
    /// These may be empty. The first is given each launch's results as it ends.
    std::function<void(const Results& results, bool is_new)> keep;
    std::function<void(const PairedRun& run, std::int64_t pairs)> report;
  };

  Alternation() = default;
  Alternation(const Alternation&) = delete;
  Alternation& operator=(const Alternation&) = delete;

  End run(Side& old_side, Side& new_side, const Request& request, const Hooks& hooks);

  /// It points into this object.
  [[nodiscard]] const PairedRun& judged() const { return judged_; }
  /// Why it failed.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  std::optional<End> launch(Side& side, std::size_t point, bool is_new, const Hooks& hooks);
  [[nodiscard]] bool wants_more(const PlannedPoint& planned, const IsEnough& is_enough) const;

  std::string id_;
  std::size_t pairs_ = 0;
  Results old_results_;
  Results new_results_;
  PairedRun judged_;
  std::string failure_;
};

}  // namespace distbench::driver
