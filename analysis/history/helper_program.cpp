#include "analysis/history/helper_program.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>

namespace distbench {
namespace {

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string all_written_to(const TemporaryFile& file) {
  std::string text;
  if (std::fseek(file.get(), 0, SEEK_SET) != 0) return text;
  std::array<char, 4096> piece{};
  while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file.get())) {
    text.append(piece.data(), size);
  }
  return text;
}

}  // namespace

HelperOutput run_helper(const std::vector<std::string>& command) {
  const TemporaryFile out(std::tmpfile(), std::fclose);
  const TemporaryFile error(std::tmpfile(), std::fclose);
  if (!out || !error) return {};
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  if (posix_spawn_file_actions_init(&actions) != 0) return {};
  pid_t child = 0;
  const bool started =
      posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO) == 0 &&
      posix_spawn_file_actions_adddup2(&actions, fileno(error.get()), STDERR_FILENO) == 0 &&
      posix_spawnp(&child, command.front().c_str(), &actions, nullptr, words.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (!started || waitpid(child, &status, 0) != child) return {};
  return {status == 0, all_written_to(out), all_written_to(error)};
}

}  // namespace distbench
