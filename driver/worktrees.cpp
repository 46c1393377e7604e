#include "driver/worktrees.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "analysis/history/git.hpp"
#include "analysis/history/helper_program.hpp"
#include "driver/command_words.hpp"
#include "driver/process.hpp"
#include "machine/launch_record.hpp"
#include "storage/owner.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

constexpr const char* owner_file = "owner";

/// The user's hooks are for the user's checkout.
Words git_in(const std::filesystem::path& folder, const Words& arguments) {
  Words words{"-C", folder, "-c", "core.hooksPath=/dev/null"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

std::string must_succeed(Words words) {
  words.insert(words.begin(), "git");
  const HelperOutput output = run_helper(words);
  if (output.succeeded) return trim(output.out);
  throw std::runtime_error(fmt::format("{} failed: {}", quoted(words), trim(output.both())));
}

void clear_away(const std::filesystem::path& workspace, bool keeps_logs) {
  std::error_code left_behind;
  for (const auto& entry : std::filesystem::directory_iterator(workspace, left_behind)) {
    if (std::filesystem::exists(entry.path() / ".git", left_behind))
      ask_git({"worktree", "remove", "--force", "--force", entry.path()});
  }
  std::filesystem::remove_all(keeps_logs ? workspace / owner_file : workspace, left_behind);
  // Only if it is empty.
  std::filesystem::remove(workspace.parent_path(), left_behind);
}

}  // namespace

Repository Repository::find() {
  // In a hook these name the user's checkout, and would outrank a worktree's own.
  for (const char* variable : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) unsetenv(variable);
  const std::optional<std::string> top = ask_git({"rev-parse", "--show-toplevel"});
  if (!top) throw InputError("--bisect needs git, and must be run inside a checkout");
  return {*top, must_succeed({"rev-parse", "--show-prefix"}),
          std::filesystem::canonical(must_succeed({"rev-parse", "--git-common-dir"}))};
}

Workspace::Workspace(const Repository& repository)
    : path_(repository.git_folder / "distbench-bisect" / new_launch_id()) {
  std::error_code none;
  for (const auto& other : std::filesystem::directory_iterator(path_.parent_path(), none)) {
    std::string owner;
    if (std::getline(std::ifstream(other.path() / owner_file), owner) &&
        liveness_of(owner) == Liveness::dead) {
      clear_away(other.path(), false);
    }
  }
  std::filesystem::create_directories(path_);
  std::ofstream(path_ / owner_file) << new_owner_name() << '\n';
}

Workspace::~Workspace() try { clear_away(path_, keeps_logs_); } catch (const std::exception&) {
  return;
}

Worktree::Worktree(const Workspace& workspace, const char* name, const std::string& commit)
    : path_(workspace.path() / name) {
  must_succeed(git_in(".", {"worktree", "add", "--quiet", "--detach", path_, commit}));
}

std::string Worktree::git(const Words& arguments) const {
  return must_succeed(git_in(path_, arguments));
}

void Worktree::check_out(const std::string& commit) const {
  git({"checkout", "--quiet", "--force", "--detach", commit});
}

void Worktree::start_bisection(const std::string& good, const std::string& bad) const {
  git({"bisect", "start", "--no-checkout", bad, good, "--"});
}

void Worktree::mark(std::string_view verdict, const std::string& commit) const {
  git({"bisect", std::string(verdict), commit});
}

std::string Worktree::next_commit() const { return git({"rev-parse", "BISECT_HEAD"}); }

}  // namespace distbench::driver
