#pragma once

#include <string>

#include "analysis/history/run.hpp"

namespace distbench {

/// Empty where a flag was not given.
struct OriginFlags {
  std::string commit;
  std::string branch;
  std::string pull_request;
  std::string merge_base;
  std::string main_branch;
};

/// From the flags, else Buildkite's or GitHub's variables, else git. Throws InputError.
Origin find_origin(const OriginFlags& flags);

/// "12" or "#12". Zero for "false" or "none". Throws InputError.
std::int64_t parse_pull_request(const std::string& text);

/// The web page of a git remote, without any user or password; or "" if it has none.
std::string web_address_of(const std::string& remote);

}  // namespace distbench
