#include "analysis/history/git.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "analysis/history/run.hpp"
#include "text/names.hpp"

namespace distbench {

std::optional<std::string> ask_git(const std::vector<std::string>& arguments) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(std::tmpfile(), std::fclose);
  if (!output) return std::nullopt;
  // No shell is involved, so a branch's name stays a name.
  std::vector<char*> words{const_cast<char*>("git")};
  for (const std::string& argument : arguments)
    words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  if (posix_spawn_file_actions_init(&actions) != 0) return std::nullopt;
  pid_t child = 0;
  const bool started =
      posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO) == 0 &&
      posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
      posix_spawnp(&child, "git", &actions, nullptr, words.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (!started || waitpid(child, &status, 0) != child || status != 0) return std::nullopt;

  if (std::fseek(output.get(), 0, SEEK_SET) != 0) return std::nullopt;
  std::string text;
  std::array<char, 4096> piece{};
  while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), output.get())) {
    text.append(piece.data(), size);
  }
  return trim(text);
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
