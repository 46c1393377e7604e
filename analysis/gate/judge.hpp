#pragma once

#include "analysis/gate/paired_sample.hpp"
#include "analysis/gate/target.hpp"
#include "analysis/gate/tracker.hpp"

namespace distbench {

using SampleList = std::vector<const Sample*>;

/// One run of a series, as the gate saw it when it came.
struct JudgedRun {
  const Sample* sample = nullptr;
  Verdict verdict = Verdict::fresh;
  /// Nothing if it is fresh.
  std::optional<Band> band;
  /// Against the band's level. Positive is worse.
  double percent = 0;
};

/// Where a series stands at the head.
struct Judgement {
  const HistorySeries* series = nullptr;
  JudgedRun latest;
  /// For a watch or a regression, over the runs at its present size. Otherwise the latest run's.
  double percent = 0;
  double value = 0;
  SampleList baseline;
  /// If the latest run was a paired one.
  std::optional<PairedSample> paired;
  Tracker::Settlement settlement = Tracker::Settlement::none;
  /// Whether a paired run would tell more than is known.
  bool is_suspect = false;
  /// The rest are for a watch or a regression.
  const Sample* first_bad = nullptr;
  const Sample* last_good = nullptr;
  SampleList present;
  std::size_t bad_runs = 0;
  bool is_doubted = false;
  /// A paired run has confirmed it.
  bool is_proven = false;

  [[nodiscard]] bool is_flagged() const {
    return latest.verdict == Verdict::watch || latest.verdict == Verdict::regression;
  }
  /// Whether it is outside its band, and a paired run found the old commit as slow.
  [[nodiscard]] bool is_excused() const;
  [[nodiscard]] Direction direction() const { return {series->metric.higher_is_better}; }
  /// The least change for the worse that can be flagged.
  [[nodiscard]] std::optional<double> detectable_percent() const;
};

/// A measured value that the gate can use. A negative one has no ratio to another.
inline bool is_reading(const Sample& sample) {
  return sample.status == Status::ok && sample.value >= 0 && !sample.run->profiled;
}

class Judge {
 public:
  Judge(const History& history, const Target& target, const Rule& rule);

  /// Nothing if the series has no run to judge. `trace`, if given, gets every run as it was judged.
  [[nodiscard]] std::optional<Judgement> judge(const HistorySeries& series,
                                               std::vector<JudgedRun>* trace = nullptr) const;

 private:
  enum class Role : std::uint8_t { none, past, judged };

  [[nodiscard]] SampleList samples_in(const HistorySeries& series, Role role) const;
  [[nodiscard]] std::optional<double> cost_after_past(const HistorySeries& series) const;

  const History& history_;
  const Target& target_;
  const Rule& rule_;
  /// By revision.
  std::vector<Role> roles_;
};

}  // namespace distbench
