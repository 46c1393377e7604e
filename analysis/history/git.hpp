#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace distbench {

/// What git prints in the current folder, trimmed. Nothing if it fails, or is not installed.
std::optional<std::string> ask_git(const std::vector<std::string>& arguments);

/// The same, as lines, of which there are then none.
std::vector<std::string> git_lines(const std::vector<std::string>& arguments);

/// The hashes of those commits, and of all that they come from.
std::set<std::string> git_ancestors(std::vector<std::string> commits);

/// The remote's main, and then the local one, which may lag it; as far as they exist.
std::vector<std::string> git_refs_of_main(const std::string& main_branch);

/// The hash of the commit that a tag, a branch or a short hash names.
std::optional<std::string> git_commit_named(const std::string& name);

/// The first line of its message, or "".
std::string git_commit_subject(const std::string& hash);

/// As time_text() writes it, or "". It is never before an ancestor's, whatever the clocks said.
std::string git_commit_time(const std::string& hash);

}  // namespace distbench
