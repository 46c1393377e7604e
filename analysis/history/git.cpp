#include "analysis/history/git.hpp"

#include <algorithm>
#include <cstdlib>

#include "analysis/history/helper_program.hpp"
#include "analysis/history/run.hpp"
#include "text/names.hpp"

namespace distbench {

std::optional<std::string> ask_git(const std::vector<std::string>& arguments) {
  std::vector<std::string> command = arguments;
  command.insert(command.begin(), "git");
  const HelperOutput output = run_helper(command);
  if (!output.succeeded) return std::nullopt;
  return trim(output.out);
}

std::vector<std::string> git_lines(const std::vector<std::string>& arguments) {
  std::vector<std::string> lines = split(ask_git(arguments).value_or(""), '\n');
  std::erase(lines, "");
  return lines;
}

std::set<std::string> git_ancestors(std::vector<std::string> commits) {
  commits.insert(commits.begin(), "rev-list");
  commits.emplace_back("--");
  const std::vector<std::string> lines = git_lines(commits);
  return {lines.begin(), lines.end()};
}

std::vector<std::string> git_refs_of_main(const std::string& main_branch) {
  std::vector<std::string> refs;
  for (const std::string place : {"refs/remotes/origin/", "refs/heads/"}) {
    for (const char* usual : {"main", "master"}) {
      const std::string ref = place + (main_branch.empty() ? usual : main_branch);
      if (!git_commit_named(ref)) continue;
      refs.push_back(ref);
      break;
    }
  }
  return refs;
}

std::optional<std::string> git_commit_named(const std::string& name) {
  if (name.empty() || name.starts_with('-')) return std::nullopt;
  return ask_git({"rev-parse", "--verify", "--quiet", name + "^{commit}"});
}

std::string git_commit_subject(const std::string& hash) {
  return ask_git({"log", "-1", "--no-show-signature", "--format=%s", hash, "--"}).value_or("");
}

std::string git_commit_time(const std::string& hash) {
  std::int64_t latest = -1;
  for (const std::string& line : git_lines({"rev-list", "--timestamp", hash, "--"}))
    latest = std::max<std::int64_t>(latest, std::strtoll(line.c_str(), nullptr, 10));
  return latest < 0 ? "" : time_text(latest * 1'000'000);
}

}  // namespace distbench
