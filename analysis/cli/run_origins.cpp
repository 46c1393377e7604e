#include "analysis/cli/run_origins.hpp"

#include <fmt/format.h>

#include "analysis/history/git.hpp"
#include "text/input_error.hpp"

namespace distbench {

const Origin& RunOrigins::of(const ImportedRun& imported) {
  const Origin& supposed = at(flags_.commit);
  std::string built = imported.recorded_commit;
  if (built.empty() || built == supposed.commit) return supposed;
  const bool is_dirty = built.ends_with(dirty_suffix);
  if (is_dirty) built.resize(built.size() - dirty_suffix.size());
  const std::string account =
      fmt::format("{} was measured with a build of {}{}", imported.file, short_commit(built),
                  is_dirty ? " that had uncommitted edits" : "");
  if (!is_ours_.contains(built)) is_ours_[built] = git_commit_named(built).has_value();
  if (!flags_.commit.empty()) {
    if (is_ours_[built]) notes_.insert(account + ", but --commit decides.");
    return supposed;
  }
  if (!is_ours_[built]) {
    notes_.insert(fmt::format("{}, which git does not know here, so it is filed under {}.", account,
                              short_commit(supposed.commit)));
    return supposed;
  }
  if (is_dirty) {
    throw InputError(account +
                     ", so no commit has that code; commit them, build and measure again, or say "
                     "where it belongs with --commit");
  }
  notes_.insert(fmt::format("{}, so it is filed there, and not under {}.", account,
                            short_commit(supposed.commit)));
  return at(built);
}

const Origin& RunOrigins::at(const std::string& commit) {
  if (!found_.contains(commit)) {
    OriginFlags flags = flags_;
    flags.commit = commit;
    found_[commit] = find_origin(flags);
  }
  return found_[commit];
}

}  // namespace distbench
