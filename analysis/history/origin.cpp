#include "analysis/history/origin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <regex>

#include "analysis/history/git.hpp"
#include "text/as_number.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

std::string ci_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : trim(value);
}

std::string first_known(const std::vector<std::string>& candidates) {
  const auto found = std::ranges::find_if_not(candidates, &std::string::empty);
  return found == candidates.end() ? "" : *found;
}

std::string without_prefix(const std::string& text, std::string_view prefix) {
  return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

std::string github_pull_request() {
  const std::vector<std::string> words = split(ci_variable("GITHUB_REF"), '/');
  return words.size() == 4 && words[1] == "pull" ? words[2] : "";
}

std::string github_repository() {
  const std::string name = ci_variable("GITHUB_REPOSITORY");
  const std::string server = first_known({ci_variable("GITHUB_SERVER_URL"), "https://github.com"});
  return name.empty() ? "" : fmt::format("{}/{}", server, name);
}

std::optional<std::string> tip_of_main(const std::string& main_branch) {
  const std::vector<std::string> refs = git_refs_of_main(main_branch);
  return refs.empty() ? std::nullopt : git_commit_named(refs.front());
}

void add_what_git_knows(Origin& origin) {
  const std::string& hash = origin.commit;
  origin.message = git_commit_subject(hash);
  origin.parent = git_commit_named(hash + "^").value_or("");
  origin.commit_time = git_commit_time(hash);
  origin.depth = std::stoll(ask_git({"rev-list", "--count", hash, "--"}).value_or("0"));
  origin.tags = ask_git({"tag", "--points-at", hash}).value_or("");
  std::ranges::replace(origin.tags, '\n', ' ');
}

/// Of a commit that no flag or variable places.
std::string branch_by_git(const Origin& origin, const OriginFlags& flags, bool git_knows_it) {
  std::string main = first_known({flags.main_branch, "main"});
  if (!git_knows_it) return origin.pull_request == 0 ? main : "";
  const auto checked_out = ask_git({"symbolic-ref", "--quiet", "--short", "HEAD"});
  if (checked_out && origin.commit == git_commit_named("HEAD")) return *checked_out;
  if (origin.pull_request != 0) return {};
  const auto tip = tip_of_main(flags.main_branch);
  const auto is_within = [&](const std::string& head) {
    return ask_git({"merge-base", "--is-ancestor", origin.commit, head}).has_value();
  };
  if (tip && is_within(*tip)) return main;
  if (checked_out && is_within("HEAD")) return *checked_out;
  throw InputError(fmt::format("git cannot say which branch {} is on; give --branch or --pr",
                               short_commit(origin.commit)));
}

}  // namespace

std::int64_t parse_pull_request(const std::string& text) {
  if (text == "false" || text == "none") return 0;
  const auto number = as_number<std::int64_t>(without_prefix(trim(text), "#"));
  if (number && *number >= 0) return *number;
  throw InputError(fmt::format("--pr {} is not a pull request's number, such as 12", text));
}

std::string web_address_of(const std::string& remote) {
  static const std::regex forms(
      R"((?:(https?)://(?:[^/]*@)?([\w.:-]+)/|(?:ssh|git)://(?:[^/]*@)?([\w.-]+)(?::\d+)?/|[\w.-]+@([\w.-]+):)([\w./~-]+?)(?:\.git)?/?)");
  std::smatch parts;
  if (remote.size() > 500 || !std::regex_match(remote, parts, forms)) return {};
  return fmt::format("{}://{}/{}", first_known({parts[1], "https"}),
                     first_known({parts[2], parts[3], parts[4]}), parts.str(5));
}

Origin find_origin(const OriginFlags& flags) {
  Origin origin;
  const std::string ci_commit =
      first_known({ci_variable("BUILDKITE_COMMIT"), ci_variable("GITHUB_SHA")});
  const std::string named = first_known({trim(flags.commit), ci_commit, "HEAD"});
  const std::optional<std::string> hash = git_commit_named(named);
  if (!hash && named == "HEAD") {
    throw InputError("the commit is unknown here; give --commit, or run this in a git checkout");
  }
  origin.commit = hash.value_or(named);
  if (hash) add_what_git_knows(origin);
  if (named == ci_commit) {
    origin.message =
        first_known({origin.message, split(ci_variable("BUILDKITE_MESSAGE"), '\n').at(0)});
    origin.tags = first_known({origin.tags, ci_variable("BUILDKITE_TAG")});
  }

  origin.pull_request = parse_pull_request(first_known(
      {flags.pull_request, ci_variable("BUILDKITE_PULL_REQUEST"), github_pull_request(), "none"}));
  origin.branch =
      without_prefix(first_known({trim(flags.branch), ci_variable("BUILDKITE_BRANCH"),
                                  ci_variable("GITHUB_HEAD_REF"), ci_variable("GITHUB_REF_NAME"),
                                  ci_variable("GITHUB_REF")}),
                     "refs/heads/");
  if (origin.branch.empty()) origin.branch = branch_by_git(origin, flags, hash.has_value());

  origin.merge_base = git_commit_named(flags.merge_base).value_or(trim(flags.merge_base));
  if (origin.merge_base.empty() && hash) {
    const auto tip = tip_of_main(flags.main_branch);
    if (tip) origin.merge_base = ask_git({"merge-base", *hash, *tip}).value_or("");
  }
  if (const auto base = git_commit_named(origin.merge_base)) {
    origin.merge_base_time = git_commit_time(*base);
  }

  origin.repository = web_address_of(
      first_known({ci_variable("BUILDKITE_REPO"), github_repository(),
                   hash ? ask_git({"remote", "get-url", "origin"}).value_or("") : ""}));
  origin.build_url = ci_variable("BUILDKITE_BUILD_URL");
  if (const std::string run = ci_variable("GITHUB_RUN_ID");
      origin.build_url.empty() && !run.empty()) {
    origin.build_url = fmt::format("{}/actions/runs/{}", github_repository(), run);
  }
  return origin;
}

}  // namespace distbench
