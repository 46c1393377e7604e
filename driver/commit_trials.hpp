#pragma once

#include <memory>

#include "driver/alternation.hpp"
#include "driver/worktrees.hpp"

namespace distbench::driver {

struct StoppedBySignal : std::exception {};

/// Builds two commits, each in a worktree, and runs the command of one against the other's.
class CommitTrials {
 public:
  CommitTrials(Request request, const RankParts& parts, Repository repository,
               const std::string& first_commit);

  struct Trial {
    /// Null if the commits could not be compared.
    std::unique_ptr<Alternation> alternation;
    std::string failure;
  };

  /// Throws StoppedBySignal.
  Trial compare(const std::string& old_commit, const std::string& new_commit,
                const Alternation::IsEnough& is_enough);

  /// The new commits', whose HEAD is free for git bisect.
  [[nodiscard]] const Worktree& worktree() const { return new_.worktree; }

 private:
  struct Bench {
    Worktree worktree;
    /// The commit that is built there, or "".
    std::string built;
  };

  /// Returns why it failed, or "".
  std::string build(Bench& bench, const std::string& commit);
  [[nodiscard]] Side side_in(const Bench& bench) const;

  Request request_;
  const RankParts& parts_;
  Repository repository_;
  Workspace workspace_;
  Bench old_;
  Bench new_;
};

}  // namespace distbench::driver
