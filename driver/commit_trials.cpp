#include "driver/commit_trials.hpp"

#include <fmt/format.h>

#include "analysis/history/run.hpp"
#include "driver/outcome.hpp"
#include "text/input_error.hpp"

namespace distbench::driver {

CommitTrials::CommitTrials(Request request, const RankParts& parts, Repository repository,
                           const std::string& first_commit)
    : request_(std::move(request)),
      parts_(parts),
      repository_(std::move(repository)),
      workspace_(repository_),
      // Names of one length, since a longer path can move a program's stack, and so its speed.
      old_{Worktree(workspace_, "old", first_commit)},
      new_{Worktree(workspace_, "new", first_commit)} {
  request_.output = request_.has_output ? std::filesystem::absolute(request_.output)
                                        : workspace_.path() / "bisect";
  std::filesystem::create_directories(logs_folder(request_));
}

std::string CommitTrials::build(Bench& bench, const std::string& commit) {
  if (bench.built == commit) return {};
  bench.built.clear();
  bench.worktree.check_out(commit);
  const std::filesystem::path folder = bench.worktree.path() / repository_.prefix;
  std::filesystem::create_directories(folder);
  const WorkingFolder working(folder);
  const std::filesystem::path log =
      logs_folder(request_) / fmt::format("build-{}.log", short_commit(commit));
  const Ending ending = run_process({"sh", "-c", request_.build}, log, std::nullopt, [] {});
  if (ending.how == Ending::How::stopped) throw StoppedBySignal();
  if (!ending.is_fine()) {
    return fmt::format("{} does not build: {}. Its log is {}", short_commit(commit),
                       why_it_ended(ending, request_), log.string());
  }
  bench.built = commit;
  return {};
}

Side CommitTrials::side_in(const Bench& bench) const {
  Words command = request_.command;
  // A path into the user's checkout would give every commit the same file.
  for (std::string& word : command) {
    const std::size_t start = word.starts_with('/') ? 0 : word.find("=/") + 1;
    if (word[start] != '/') continue;
    const std::filesystem::path given = word.substr(start);
    std::error_code missing;
    const std::filesystem::path inner =
        (std::filesystem::weakly_canonical(given.parent_path(), missing) / given.filename())
            .lexically_relative(repository_.top);
    if (!inner.empty() && *inner.begin() != ".." &&
        std::filesystem::exists(bench.worktree.path() / inner, missing)) {
      word.replace(start, std::string::npos, bench.worktree.path() / inner);
    }
  }
  return {request_, std::move(command), bench.worktree.path() / repository_.prefix, parts_};
}

CommitTrials::Trial CommitTrials::compare(const std::string& old_commit,
                                          const std::string& new_commit,
                                          const Alternation::IsEnough& is_enough) {
  const auto failed = [&](std::string failure) {
    if (!request_.has_output) workspace_.keep_logs();
    return Trial{nullptr, std::move(failure)};
  };
  if (std::string failure = build(old_, old_commit); !failure.empty()) return failed(failure);
  if (std::string failure = build(new_, new_commit); !failure.empty()) return failed(failure);
  try {
    Side old_side = side_in(old_);
    Side new_side = side_in(new_);
    Side::settle_ranks(old_side, new_side);
    auto alternation = std::make_unique<Alternation>();
    const Alternation::End end = alternation->run(old_side, new_side, request_, {is_enough});
    if (end == Alternation::End::stopped) throw StoppedBySignal();
    if (end == Alternation::End::failed) return failed(alternation->failure());
    return {std::move(alternation)};
  } catch (const InputError& error) {
    return failed(error.what());
  }
}

}  // namespace distbench::driver
