#pragma once

#include "driver/request.hpp"

// The checkouts of a bisection. They live in git's own folder, and the user's is never touched.

namespace distbench::driver {

struct Repository {
  std::filesystem::path top;
  /// The current folder, from the top.
  std::filesystem::path prefix;
  std::filesystem::path git_folder;

  /// The one that the current folder is in. Throws InputError.
  static Repository find();
};

/// A bisection's folder. It clears away those of bisections that were killed.
class Workspace {
 public:
  explicit Workspace(const Repository& repository);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Leaves all but the worktrees, since a message names a log there.
  void keep_logs() { keeps_logs_ = true; }

 private:
  std::filesystem::path path_;
  bool keeps_logs_ = false;
};

/// It is removed with its workspace. Each function throws std::runtime_error if git fails.
class Worktree {
 public:
  Worktree(const Workspace& workspace, const char* name, const std::string& commit);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Keeps what was built, so that the next build is brief.
  void check_out(const std::string& commit) const;

  void start_bisection(const std::string& good, const std::string& bad) const;
  /// `verdict` is good, bad or skip.
  void mark(std::string_view verdict, const std::string& commit) const;
  /// The commit that git would test next.
  [[nodiscard]] std::string next_commit() const;

 private:
  std::string git(const Words& arguments) const;

  std::filesystem::path path_;
};

}  // namespace distbench::driver
