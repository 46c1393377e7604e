#include "driver/bisect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/export/paired_json.hpp"
#include "analysis/history/git.hpp"
#include "analysis/history/run.hpp"
#include "analysis/report/paired_report.hpp"
#include "console/stop_signals.hpp"
#include "console/terminal.hpp"
#include "driver/commit_trials.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench::driver {
namespace {

std::pair<std::string, std::string> commits_in_range(const std::string& range) {
  const std::size_t dots = range.find("..");
  if (dots == 0 || dots == std::string::npos || range[dots + 2] == '.')
    throw InputError(fmt::format("--bisect {} is not GOOD..BAD, as in v1.2..main", range));
  const auto commit_named = [&](const std::string& name) {
    const std::optional<std::string> hash = git_commit_named(name.empty() ? "HEAD" : name);
    if (!hash) throw InputError(fmt::format("--bisect {}: git knows no commit {}", range, name));
    return *hash;
  };
  const std::string good = commit_named(trim(range.substr(0, dots)));
  const std::string bad = commit_named(trim(range.substr(dots + 2)));
  if (good == bad || !ask_git({"merge-base", "--is-ancestor", good, bad})) {
    throw InputError(fmt::format(
        "--bisect {}: the good commit must be an ancestor of the bad one, and come first", range));
  }
  return {good, bad};
}

std::string with_subject(const std::string& commit) {
  return fmt::format("{} \"{}\"", short_commit(commit), git_commit_subject(commit));
}

std::string why_not_compared(const CommitTrials::Trial& trial) {
  return trial.alternation ? "it lacks the point that slowed" : trial.failure;
}

class Bisection {
 public:
  Bisection(const Request& request, const RankParts& parts, const Repository& repository,
            const std::string& good, const std::string& bad)
      : request_(request), trials_(request, parts, repository, good), good_(good), bad_(bad) {}

  int run() {
    int status = exit_failed;
    try {
      status = measure_ends() ? search() : ends_status_;
    } catch (const StoppedBySignal&) {
      conclude(fmt::format("Stopped by a signal. To go on, give --bisect {}..{}.",
                           short_commit(goods_.back()), short_commit(bad_)));
      status = exit_stopped;
    }
    if (request_.prints_json) print_now(json_text(answer_));
    return status;
  }

 private:
  void say(const std::string& text) const {
    print_now(printable(text) + "\n", request_.prints_json ? stderr : stdout);
  }

  void conclude(const std::string& text) {
    answer_["summary"] = text;
    say(text);
  }

  [[nodiscard]] bool is_followed(const PairedRun& run, const PairedPoint& point) const {
    return run.points.size() == 1 || as_planned(point.old_points.front()->key) == old_key_ ||
           as_planned(point.key()) == new_key_;
  }

  /// The point that slowed most between the ends, or null.
  [[nodiscard]] const PairedPoint* followed_in(const CommitTrials::Trial& trial) const {
    if (!trial.alternation) return nullptr;
    const PairedRun& run = trial.alternation->judged();
    const auto found = std::ranges::find_if(
        run.points, [&](const PairedPoint& point) { return is_followed(run, point); });
    return found == run.points.end() ? nullptr : &*found;
  }

  /// Returns whether there is a slowdown to search for.
  bool measure_ends() {
    say(fmt::format("Building {} and {}, and running one against the other", short_commit(good_),
                    short_commit(bad_)));
    const CommitTrials::Trial trial =
        trials_.compare(good_, bad_, [](const PairedRun& run, const PairedPoint& point) {
          return point.change.is_settled() ||
                 (run.outcome() == Outcome::slower && run.leading_point()->change.is_settled());
        });
    if (!trial.alternation) {
      conclude(
          fmt::format("The ends cannot be compared, since {}. Each commit is built and run in a "
                      "fresh worktree, "
                      "which lacks what git does not track.",
                      trial.failure));
      return false;
    }
    const PairedPoint& point = *trial.alternation->judged().leading_point();
    const Outcome outcome = point.change.outcome;
    answer_["range"] = paired_change_json(&point);
    const std::string account = fmt::format(
        "{} against {} is {}: {}, for {}.", short_commit(bad_), short_commit(good_),
        name_of(outcome), describe_paired_change(point.change), describe_point(point.key()));
    if (outcome != Outcome::slower) {
      conclude(account + (outcome == Outcome::undecided
                              ? " Raise --repeat or --budget, or find a quieter machine."
                              : " There is no slowdown to search for."));
      if (outcome != Outcome::undecided) ends_status_ = exit_fine;
      return false;
    }
    say(account);
    old_key_ = as_planned(point.old_points.front()->key);
    new_key_ = as_planned(point.key());
    slowdown_ = point.change.ratio.value;
    return true;
  }

  /// A commit need not be shown to be the same, if it is plainly nearer the good end.
  [[nodiscard]] bool is_plainly_good(const PairedChange& change) const {
    return change.pairs >= min_pairs && change.ratio.value < 1 + min_sure_change &&
           change.ratio.high() < std::sqrt(slowdown_);
  }

  /// Returns good, bad or skip.
  std::string_view judge(const std::string& commit) {
    // A branch that left main before the good end lacks its speed-ups, through no fault of its own.
    const std::string base = ask_git({"merge-base", good_, commit}).value_or(good_);
    const CommitTrials::Trial trial =
        trials_.compare(base, commit, [&](const PairedRun& run, const PairedPoint& point) {
          return !is_followed(run, point) || point.change.is_settled() ||
                 is_plainly_good(point.change);
        });
    const PairedPoint* point = followed_in(trial);
    if (point == nullptr) {
      const std::string reason = why_not_compared(trial);
      say(fmt::format("skip  {}: {}", with_subject(commit), reason));
      answer_["skipped"].push_back(commit);
      answer_["steps"].push_back({{"commit", commit}, {"verdict", "skip"}, {"reason", reason}});
      return "skip";
    }
    const PairedChange& change = point->change;
    const bool is_bad =
        change.outcome == Outcome::slower ||
        (change.outcome == Outcome::undecided && change.ratio.value > std::sqrt(slowdown_));
    const std::string_view verdict = is_bad ? "bad" : "good";
    say(fmt::format("{:<5} {}: {}", verdict, with_subject(commit), describe_paired_change(change)));
    answer_["steps"].push_back(
        {{"commit", commit}, {"verdict", verdict}, {"percent", change.percent()}});
    return verdict;
  }

  /// Those that may be the first bad one, the newest first.
  [[nodiscard]] Words suspects() const {
    Words arguments{"rev-list", "--topo-order", bad_, "--not"};
    arguments.insert(arguments.end(), goods_.begin(), goods_.end());
    arguments.emplace_back("--");
    return git_lines(arguments);
  }

  [[nodiscard]] bool has_untried_suspects() const {
    return std::ranges::any_of(suspects(), [&](const std::string& commit) {
      return commit != bad_ && !skipped_.contains(commit);
    });
  }

  int search() {
    const Worktree& worktree = trials_.worktree();
    if (has_untried_suspects()) worktree.start_bisection(good_, bad_);
    while (has_untried_suspects()) {
      const std::string commit = worktree.next_commit();
      const std::string_view verdict = judge(commit);
      if (verdict == "good") goods_.push_back(commit);
      if (verdict == "bad") bad_ = commit;
      if (verdict == "skip") skipped_.insert(commit);
      // With only skipped commits left, git would call that a failure.
      if (has_untried_suspects()) worktree.mark(verdict, commit);
    }
    return confirm();
  }

  /// One wrong turn would end at an innocent commit, which is as fast as its parent.
  int confirm() {
    const Words left = suspects();
    answer_["candidates"] = left;
    const std::string parent = git_commit_named(left.back() + "^").value_or(good_);
    const CommitTrials::Trial trial =
        trials_.compare(parent, bad_, [&](const PairedRun& run, const PairedPoint& point) {
          return !is_followed(run, point) || point.change.is_settled();
        });
    const PairedPoint* point = followed_in(trial);
    answer_.update(paired_change_json(point));
    answer_["parent"] = parent;
    if (point == nullptr || point->change.outcome != Outcome::slower) {
      conclude(fmt::format(
          "The search ended at {}, but no commit is blamed, since {}.", with_subject(bad_),
          point == nullptr ? "it cannot be compared with its parent: " + why_not_compared(trial)
                           : fmt::format("against {} it is {}: {}. The slowdown may have come in "
                                         "small steps, or noise misled the search",
                                         short_commit(parent), name_of(point->change.outcome),
                                         describe_paired_change(point->change))));
      return exit_failed;
    }
    conclude(describe_culprit(left, parent, *point));
    if (left.size() > 1) return exit_failed;
    answer_["first_bad_commit"] = bad_;
    return exit_fine;
  }

  [[nodiscard]] std::string describe_culprit(const Words& left, const std::string& parent,
                                             const PairedPoint& point) const {
    Words names;
    std::ranges::transform(left, std::back_inserter(names), with_subject);
    const double rest = slowdown_ / point.change.ratio.value;
    const bool explains_little =
        std::log(rest) > std::log(slowdown_) / 3 && rest > 1 + min_sure_change;
    return trim(fmt::format(
        "{} Against {} it is slower: {}. {}{}",
        left.size() == 1
            ? fmt::format("The first slow commit is {}.", names.front())
            : fmt::format(
                  "The first slow commit is one of {}, of which only the first could be run.",
                  join(names, ", ")),
        short_commit(parent), describe_paired_change(point.change), describe_region_growth(point),
        explains_little ? fmt::format(" The whole range is {}, so bisect again from this commit.",
                                      format_slowdown(slowdown_))
                        : ""));
  }

  const Request& request_;
  CommitTrials trials_;
  std::string good_;
  /// The earliest that is known to be bad.
  std::string bad_;
  Words goods_{good_};
  std::set<std::string> skipped_;
  PointKey old_key_;
  PointKey new_key_;
  /// The bad end's time over the good end's.
  double slowdown_ = 1;
  int ends_status_ = exit_failed;
  Json answer_{{"first_bad_commit", nullptr}, {"summary", nullptr}, {"candidates", Json::array()},
               {"parent", nullptr},           {"range", nullptr},   {"skipped", Json::array()},
               {"steps", Json::array()}};
};

}  // namespace

int run_bisect(const Request& request, const RankParts& parts) {
  const Repository repository = Repository::find();
  const auto [good, bad] = commits_in_range(request.bisect);
  check_command(request);
  if (request.dry_run) {
    const Words commits = git_lines({"rev-list", bad, "--not", good, "--"});
    print_now(request.prints_json ? json_text(Json{{"candidates", commits}})
                                  : fmt::format("{} would be searched, with about {:.0f} builds.\n",
                                                counted(std::ssize(commits), "commit"),
                                                std::log2(commits.size()) + 3));
    return exit_fine;
  }
  catch_stop_signals();
  return Bisection(request, parts, repository, good, bad).run();
}

}  // namespace distbench::driver
