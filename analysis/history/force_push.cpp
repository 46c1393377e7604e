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
  }
  return true;
}

/// Main has one child of each commit: the one that leads to the newest. So any other is gone, with
/// its own children.
void mark_by_parents(std::span<Revision> main) {
  std::map<std::string_view, std::string_view> heirs;
  std::set<std::string_view> gone;
  std::map<std::string_view, std::string_view> parents;
  for (const Revision& revision : main) parents[revision.origin.commit] = revision.origin.parent;
  for (auto revision = main.rbegin(); revision != main.rend(); ++revision) {
    for (auto link = parents.find(revision->origin.commit);
         link != parents.end() && heirs.try_emplace(link->second, link->first).second;) {
      link = parents.find(link->second);
    }
  }
  for (Revision& revision : main) {
    const Origin& origin = revision.origin;
    revision.is_gone = !origin.parent.empty() &&
                       (heirs.at(origin.parent) != origin.commit || gone.contains(origin.parent));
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
