#pragma once

#include "analysis/gate/failures.hpp"
#include "analysis/gate/judge.hpp"

namespace distbench {

struct CheckOptions {
  RuleKind rule = RuleKind::robust;
  double sigmas = 2;
  /// Leaves the other runners out, and changes no verdict.
  std::optional<std::string> runner;
};

/// The gate's verdict. It points into the history.
struct GateCheck {
  Target target;
  Rule rule;
  /// Regressions first, then watches, each with the worst first.
  std::vector<Judgement> judgements;
  std::vector<Failure> failures;
  std::vector<std::string> notes;

  [[nodiscard]] std::int64_t count(Verdict verdict) const;
  /// The series that had a baseline.
  [[nodiscard]] std::int64_t compared() const {
    return std::ssize(judgements) - count(Verdict::fresh);
  }
  [[nodiscard]] bool passes() const { return failures.empty() && count(Verdict::regression) == 0; }
};

GateCheck run_check(const History& history, const Target& target, const CheckOptions& options = {});

}  // namespace distbench
