#include "analysis/gate/target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/history/git.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// Either may be cut short, as hashes are.
bool is_same_commit(const std::string& one, const std::string& other) {
  const auto& [shorter, longer] = std::minmax(
      one, other, [](const auto& left, const auto& right) { return left.size() < right.size(); });
  return one == other ||
         (shorter.size() >= 7 && longer.size() >= 40 && longer.starts_with(shorter));
}

template <class Matches>
const Revision* last_revision(std::span<const Revision> revisions, Matches matches) {
  const auto found = std::find_if(revisions.rbegin(), revisions.rend(), matches);
  return found == revisions.rend() ? nullptr : &*found;
}

bool has_baseline_run(const Revision& revision) {
  return std::ranges::any_of(revision.runs, [](const StoredRun* run) {
    return run->sound && !run->profiled && !run->samples.empty();
  });
}

/// Main's revisions, up to and with `last`, which may be null.
std::vector<const Revision*> main_through(const History& history, const Revision* last) {
  std::vector<const Revision*> revisions;
  for (const Revision& revision : history.main().first(last == nullptr ? 0 : last->place + 1)) {
    revisions.push_back(&revision);
  }
  return revisions;
}

const Revision* main_run_by(const History& history, const std::string& time) {
  return last_revision(history.main(), [&](const Revision& revision) {
    const std::string& own = revision.origin.commit_time;
    return has_baseline_run(revision) && (own.empty() ? revision.runs.front()->time : own) <= time;
  });
}

/// Of `commit` or its ancestors, as far as git knows them.
const Revision* nearest_main_run(const History& history, const std::string& commit) {
  const std::optional<std::string> hash = git_commit_named(commit);
  if (!hash) return nullptr;
  const std::set<std::string> ancestors = git_ancestors({*hash});
  return last_revision(history.main(), [&](const Revision& revision) {
    return ancestors.contains(revision.origin.commit) && has_baseline_run(revision);
  });
}

const Revision* merge_base_of(const History& history, const Revision& head, Target& target) {
  const Origin& origin = head.origin;
  const Revision* base = last_revision(history.main(), [&](const Revision& revision) {
    return is_same_commit(revision.origin.commit, origin.merge_base) && has_baseline_run(revision);
  });
  if (base != nullptr) {
    target.base_name = "main at its merge base, " + short_commit(base->origin.commit);
    return base;
  }
  if (origin.merge_base_time.empty()) {
    base = main_run_by(history, head.runs.back()->time);
    target.notes.emplace_back(
        "The history has no merge base for it, so it is held against main as that was when it ran. "
        "Ingest in a full checkout, or give --merge-base.");
  } else {
    base = nearest_main_run(history, origin.merge_base);
    if (base == nullptr) base = main_run_by(history, origin.merge_base_time);
    target.notes.push_back(fmt::format(
        "Its merge base, {}, has no good run on main, so the last one before that stands in.",
        short_commit(origin.merge_base)));
  }
  target.base_name = base == nullptr ? "main, which has no earlier run"
                                     : "main at " + short_commit(base->origin.commit);
  return base;
}

const Revision* baseline_named(const History& history, const std::string& name, Target& target) {
  const std::string hash = git_commit_named(name).value_or(name);
  const auto is_named = [&](const Revision& revision) {
    const Origin& origin = revision.origin;
    return origin.pull_request == 0 &&
           (is_same_commit(origin.commit, hash) || origin.branch == name ||
            std::ranges::count(split(origin.tags, ' '), name) > 0);
  };
  const Revision* named = last_revision(history.revisions(), is_named);
  const std::string& commit = named == nullptr ? hash : named->origin.commit;
  const auto is_run_of_it = [&](const Revision& revision) {
    return revision.origin.pull_request == 0 && revision.origin.commit == commit &&
           has_baseline_run(revision);
  };
  // A tag's own build may have a run, though main has none.
  const Revision* base = last_revision(history.main(), is_run_of_it);
  if (base == nullptr) base = last_revision(history.revisions(), is_run_of_it);
  if (base == nullptr) {
    base = nearest_main_run(history, commit);
    target.notes.push_back(
        fmt::format("{} has no good run, so its nearest ancestor on main stands in.", name));
  }
  if (base == nullptr) {
    throw InputError(fmt::format(
        "--baseline {} is no tag or commit with a good run in this history, and git here knows no "
        "ancestor of it that has one",
        name));
  }
  const std::string at = short_commit(base->origin.commit);
  target.base_name =
      name == at || name == base->origin.commit ? at : fmt::format("{} ({})", name, at);
  return base;
}

std::string pull_requests_in(const History& history) {
  std::set<std::int64_t> numbers;
  for (const Revision& revision : history.revisions()) numbers.insert(revision.origin.pull_request);
  numbers.erase(0);
  std::vector<std::string> latest;
  for (auto number = numbers.rbegin(); number != numbers.rend() && latest.size() < 10; ++number) {
    latest.push_back(std::to_string(*number));
  }
  return latest.empty() ? "it has none; ingest one with --pr"
                        : "the latest are " + join(latest, ", ");
}

const Revision& head_for(const History& history, const TargetChoice& choice) {
  const std::string hash = git_commit_named(choice.commit).value_or(choice.commit);
  const auto fits = [&](const Revision& revision) {
    return revision.origin.pull_request == choice.pull_request &&
           (hash.empty() || is_same_commit(revision.origin.commit, hash)) &&
           !std::ranges::all_of(revision.runs, &StoredRun::profiled);
  };
  const auto has_ended = [&](const Revision& revision) {
    return fits(revision) && has_outcome(revision);
  };
  const Revision* head = nullptr;
  if (choice.pull_request == 0) head = last_revision(history.main(), has_ended);
  if (head == nullptr && choice.pull_request == 0) head = last_revision(history.main(), fits);
  if (head == nullptr && (choice.pull_request != 0 || !hash.empty())) {
    head = last_revision(history.revisions(), fits);
  }
  if (head != nullptr) return *head;
  if (choice.pull_request != 0) {
    throw InputError(fmt::format("the history has no run of PR {}{}; {}", choice.pull_request,
                                 hash.empty() ? "" : " at " + choice.commit,
                                 pull_requests_in(history)));
  }
  if (!hash.empty()) {
    throw InputError(
        fmt::format("the history has no run of {} outside a pull request", choice.commit));
  }
  if (std::ranges::any_of(history.revisions(), &Revision::is_gone)) {
    throw InputError(
        "a force-push took every measured commit off main; measure its new tip, or give --commit");
  }
  throw InputError(
      "the history has no run on main, apart from any profiles; give --pr, or --commit for another "
      "branch, or --main-branch if main has another name");
}

/// Earlier pushes to a pull request can confirm a drop, unless a rebase came between.
std::vector<const Revision*> pushes_through(const History& history, const Revision& head) {
  std::vector<const Revision*> pushes;
  for (const Revision& revision : std::span(history.revisions()).first(head.place)) {
    const Origin& origin = revision.origin;
    if (!revision.on_main && origin.pull_request == head.origin.pull_request &&
        origin.branch == head.origin.branch && origin.merge_base == head.origin.merge_base) {
      pushes.push_back(&revision);
    }
  }
  pushes.push_back(&head);
  return pushes;
}

Target target_against(const History& history, const Revision& head, const std::string& baseline) {
  Target target{.head = &head, .head_name = describe_origin(head.origin)};
  const Revision* base = baseline_named(history, baseline, target);
  const Revision* fork = base;
  if (!base->on_main) {
    Target unused;
    fork = merge_base_of(history, *base, unused);
  }
  target.past = main_through(history, fork);
  if (!base->on_main) target.past.push_back(base);
  if (!head.on_main) {
    target.judged = pushes_through(history, head);
    return target;
  }
  const std::size_t first = fork == nullptr ? 0 : fork->place + 1;
  if (first > head.place) {
    throw InputError(fmt::format("--baseline {} is not before {}; name an earlier tag or commit",
                                 baseline, target.head_name));
  }
  target.judged = main_through(history, &head);
  target.judged.erase(target.judged.begin(),
                      target.judged.begin() + static_cast<std::ptrdiff_t>(first));
  return target;
}

/// Whether it was measured since the commit before the head was.
bool is_recent(const Revision& revision, const History& history, const Revision& head) {
  return revision.runs.back()->time >
         history.main()[head.place - std::min<std::size_t>(head.place, 1)].runs.front()->time;
}

}  // namespace

bool has_outcome(const Revision& revision) {
  return std::ranges::any_of(revision.runs, [](const StoredRun* run) {
    return !run->profiled && (run->status != RunStatus::running || !run->samples.empty());
  });
}

Target target_at(const History& history, const Revision& head) {
  Target target{
      .head = &head, .head_name = describe_origin(head.origin), .base_name = "its earlier runs"};
  target.past = main_through(history, head.on_main ? &head : merge_base_of(history, head, target));
  if (!head.on_main) target.judged = pushes_through(history, head);
  return target;
}

Target choose_target(const History& history, const TargetChoice& choice) {
  const Revision& head = head_for(history, choice);
  Target target = choice.baseline.empty() ? target_at(history, head)
                                          : target_against(history, head, choice.baseline);
  if (choice.commit.empty() && head.on_main && &head != &history.main().back()) {
    target.notes.push_back(fmt::format("Main has moved on to {}, which has no results yet.",
                                       short_commit(history.main().back().origin.commit)));
  }
  if (choice.commit.empty() && head.is_past_tip) {
    target.notes.push_back(fmt::format(
        "This checkout's main does not have {}. If a force-push removed it, give --commit.",
        short_commit(head.origin.commit)));
  }
  std::vector<std::string> gone;
  for (const Revision& revision : history.revisions()) {
    if (revision.is_gone && head.on_main && is_recent(revision, history, head))
      gone.push_back(short_commit(revision.origin.commit));
  }
  if (!gone.empty()) {
    target.notes.push_back(fmt::format("A force-push took {} off main, so those runs are left out.",
                                       join(gone, ", ")));
  }
  return target;
}

}  // namespace distbench
