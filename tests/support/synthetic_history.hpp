#pragma once

#include <map>

#include "analysis/gate/check.hpp"
#include "results/estimate.hpp"

namespace distbench::test {

/// Runs in order of time, with commits called c1, c2, and so on.
class SyntheticHistory {
 public:
  using Values = std::map<std::string, double>;

  /// A run at a new commit on main, with its values in seconds. It can be altered.
  Run& commit(const Values& values);
  /// Another launch of the last run's commit.
  Run& rerun(const Values& values);
  /// A paired run of one series at the last run's commit. `ratio` is its value over that of
  /// `against`.
  Run& pair(const std::string& name, double value, const Estimate& ratio,
            const std::string& outcome, const std::string& against);
  Run& push(std::int64_t pull_request, const std::string& merge_base, const Values& values);

  /// A commit for each value of the series "a".
  void commits(const std::vector<double>& values);
  /// Commits with "a" at 100 ± 0.5.
  void steady(int count);

  /// Gives `run` the launch, time and origin of a run at a new commit.
  Run& commit_run(Run run);

  [[nodiscard]] History build() const;

  std::vector<Run> runs;
  std::vector<Acceptance> acceptances;

 private:
  Run& add(Run run, Origin origin);

  int commits_ = 0;
};

/// A history, and its check.
struct Checked {
  explicit Checked(const SyntheticHistory& synthetic, const TargetChoice& choice = {},
                   const CheckOptions& options = {})
      : history(synthetic.build()),
        check(run_check(history, choose_target(history, choice), options)) {}

  /// Throws if it was not judged.
  [[nodiscard]] const Judgement& of(const std::string& name = "a") const;
  [[nodiscard]] Verdict verdict(const std::string& name = "a") const {
    return of(name).latest.verdict;
  }
  [[nodiscard]] std::string first_bad(const std::string& name = "a") const {
    return of(name).first_bad->run->origin.commit;
  }
  /// As `check` prints it.
  [[nodiscard]] std::string text() const;

  History history;
  GateCheck check;
};

}  // namespace distbench::test
