#include "analysis/history/force_push.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/history/git.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// What one of git's names for main holds, and what it once did.
struct MainRef {
  std::set<std::string> present;
  std::set<std::string> former;

  explicit MainRef(const std::string& name) : present(git_ancestors({name})) {
    constexpr std::size_t max_entries = 1000;
    std::vector<std::string> tips = git_lines(
        {"rev-list", "--walk-reflogs", fmt::format("--max-count={}", max_entries), name, "--"});
    // A clone does not log the tip that it starts from, but the first entry knows it.
    if (const auto first = git_commit_named(fmt::format("{}@{{{}}}", name, tips.size())))
      tips.push_back(*first);
    if (!tips.empty()) former = git_ancestors(tips);
  }
};

/// Returns false if git cannot tell.
bool mark_by_git(std::span<Revision> main, const std::string& main_branch) {
  const std::vector<std::string> names = git_refs_of_main(main_branch);
  if (names.empty() || ask_git({"rev-parse", "--is-shallow-repository"}) != "false") return false;
  const std::vector<MainRef> refs(names.begin(), names.end());
  const auto is_known = [&](const Revision& revision) {
    const MainRef& ref = refs.front();
    return ref.present.contains(revision.origin.commit) ||
           ref.former.contains(revision.origin.commit) ||
           ref.present.contains(revision.origin.parent);
  };
  if (std::ranges::none_of(main, is_known)) return false;

  const std::pair tip(git_commit_time(names.front()), std::ssize(refs.front().present));
  for (Revision& revision : main) {
    const Origin& origin = revision.origin;
    const auto witness = std::ranges::find_if(refs, [&](const MainRef& ref) {
      return ref.present.contains(origin.commit) || ref.former.contains(origin.commit);
    });
    // A commit that is newer than the tip may just not have been fetched.
    revision.is_gone = witness != refs.end()
                           ? !witness->present.contains(origin.commit)
                           : origin.depth > 0 && std::pair(origin.commit_time, origin.depth) <= tip;
    revision.is_past_tip = witness == refs.end() && origin.depth > 0 && !revision.is_gone;
  }
  return true;
}

/// Since its last merge, main has one child of each commit: the one that leads to the newest. So
/// any other is gone, with its own children. A merge may have brought it in.
void mark_by_parents(std::span<Revision> main) {
  std::map<std::string_view, const Origin*> origins;
  for (const Revision& revision : main) origins[revision.origin.commit] = &revision.origin;
  std::map<std::string_view, std::string_view> heirs;
  for (const Origin* child = &main.back().origin; origins.contains(child->parent);) {
    const Origin* parent = origins.at(child->parent);
    if (child->depth != parent->depth + 1) break;
    heirs[parent->commit] = child->commit;
    child = parent;
  }
  std::set<std::string_view> gone;
  for (Revision& revision : main) {
    const Origin& origin = revision.origin;
    revision.is_gone = gone.contains(origin.parent) ||
                       (heirs.contains(origin.parent) && heirs.at(origin.parent) != origin.commit);
    if (revision.is_gone) gone.insert(origin.commit);
  }
}

}  // namespace

void mark_force_pushed(std::span<Revision> main, const std::string& main_branch) {
  const auto is_from_git = [](const Revision& revision) { return revision.origin.depth > 0; };
  if (std::ranges::any_of(main, is_from_git) && !mark_by_git(main, main_branch))
    mark_by_parents(main);
}

}  // namespace distbench
