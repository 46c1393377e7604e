#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "analysis/gate/rule.hpp"

// Follows one series run by run. It is pure arithmetic; docs/gate.md says what it decides.

namespace distbench {

/// What a paired run found, against an earlier commit on the same machine.
struct Pairing {
  enum class Finding { slower, no_slower, undecided };

  Finding finding = Finding::undecided;
  /// The most that the code may have added to the cost.
  double max_change = std::numeric_limits<double>::infinity();
  /// That commit, as in RunCost.
  std::size_t against = 0;
};

struct RunCost {
  double cost = 0;
  /// Equal for launches of one commit.
  std::size_t commit = 0;
  /// Otherwise it is judged, but never enters a baseline.
  bool trusted = true;
  std::optional<Pairing> pairing;
};

/// A fresh series had nothing to be held against.
enum class Verdict { fresh, steady, better, watch, regression, accepted };

std::string_view to_text(Verdict verdict);

/// Whether a run that is worse than the level by `change` is worth a paired run. The band is wide
/// enough to keep all series quiet at once, where a false suspicion costs only time.
bool is_suspicious(Verdict verdict, double change, const Band& band, Direction direction);

/// Readings, by their order of arrival.
using Places = std::vector<std::size_t>;

class Tracker {
 public:
  Tracker(const Rule& rule, Direction direction) : rule_(rule), direction_(direction) {}

  /// After a change of the machine, a run that looks better may be its recovery, with slower code.
  /// So that brings the earlier baseline back. add() does this too, and band() then shows it.
  void choose_baseline_for(const RunCost& reading);

  Verdict add(const RunCost& reading);

  /// Makes the latest reading's level the baseline.
  void accept();

  /// Later readings are held against the level as it is now, and change nothing. `next` is the
  /// cost of the run that followed, if one did.
  void freeze(std::optional<double> next);

  /// For the next reading. Nothing without a baseline.
  [[nodiscard]] std::optional<Band> band() const;
  [[nodiscard]] const Places& baseline() const { return baseline_; }

  /// The readings behind a watch or a regression, from the first bad one.
  [[nodiscard]] const Places& evidence() const { return bad_.empty() ? pending_ : bad_; }
  /// Those at its present size.
  [[nodiscard]] Places present_level() const;
  [[nodiscard]] double median_cost(const Places& places) const;

  /// Whether a paired run confirmed the regression.
  [[nodiscard]] bool is_proven() const { return !bad_.empty() && is_proven_; }

  /// What became of the latest reading, if it was a paired one.
  enum class Settlement { none, unfair, open, convicted, acquitted };
  [[nodiscard]] Settlement settlement() const { return settlement_; }

  /// If the latest verdict is only a watch because the frozen level was in doubt, the other level.
  [[nodiscard]] std::optional<double> doubt() const { return doubted_ ? doubt_ : std::nullopt; }

 private:
  [[nodiscard]] Settlement weigh(const Pairing& pairing) const;
  Verdict settle(std::size_t place);
  Verdict convict(std::size_t place);
  Verdict acquit(std::size_t place);

  void withdraw_latest_from_baseline(Places& to);
  Verdict follow_regression(std::size_t place);
  Verdict observe(std::size_t place);
  Verdict observe_by_sigma(std::size_t place, const Band& band);
  Verdict weigh_doubt(std::size_t place, Verdict verdict);
  [[nodiscard]] bool is_confirmed(const Band& band) const;
  [[nodiscard]] bool was_only_noise(const Band& band) const;
  bool admit_second_level(const Band& band);
  void start_regression(const Band& band);
  void admit(std::size_t place);
  void release_pending();
  bool restart_from(const Places& places);
  [[nodiscard]] double change_at(std::size_t place, const Band& band) const {
    return readings_[place].cost - band.level;
  }

  const Rule& rule_;
  Direction direction_;
  std::vector<RunCost> readings_;
  Places baseline_;
  std::vector<double> sorted_costs_;
  /// An unbroken run of readings outside the band on one side, not yet confirmed.
  Places pending_;
  /// Those of a confirmed regression, and one that seems to end it.
  Places bad_;
  std::optional<std::size_t> recovered_;
  bool is_proven_ = false;
  Settlement settlement_ = Settlement::none;
  /// The latest paired readings in a row that were outside the band, with the old commit as slow.
  Places excused_;
  /// The baseline that those replaced, for as long as the machine may yet recover.
  Places before_excuse_;
  /// The last robust band before the baseline began anew.
  std::optional<Band> earlier_;
  bool frozen_ = false;
  /// The cost of an unconfirmed jump at the moment of freezing.
  std::optional<double> doubt_;
  bool doubted_ = false;
};

}  // namespace distbench
