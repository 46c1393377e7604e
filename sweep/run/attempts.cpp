#include "sweep/run/attempts.hpp"

namespace distbench {
namespace {

constexpr int max_attempts = 2;

/// Whether another try could add nothing to it.
bool will_do(const Point& stored, const LaunchConditions& conditions) {
  if (stored.status != Status::ok) return stored.status == Status::wrong;
  if (is_provisional(stored) || (is_crowded(stored) && !conditions.crowded)) return false;
  if (conditions.snapshots == 0) return true;
  return !has_warning(stored, warning_code::snapshot_failed) &&
         !(conditions.snapshots && stored.snapshots.seconds.empty());
}

/// A kill leaves no record, but a launch stores its plan first and its points in order.
const std::string* killed_point(const Results& results, const std::string& launch_id) {
  const std::vector<std::string>& plan = results.launches.at(launch_id).plan;
  bool may_have_ended_here = false;
  for (std::size_t index = 0; index < plan.size(); ++index) {
    const Point* stored = find_point(results, point_id(launch_id, index));
    if (stored == nullptr) return may_have_ended_here ? nullptr : &plan[index];
    may_have_ended_here = stored->stopped_by == stopped_by_abort || is_provisional(*stored);
  }
  return nullptr;
}

}  // namespace

Attempts::Attempts(const Results& results, const std::string& build_id, bool retry_failed,
                   const std::set<std::string>& running) {
  // Launches' IDs sort by time.
  std::string last_retry;
  for (const auto& [id, launch] : results.launches) {
    if (launch.provenance.contains(retry_fact)) last_retry = id;
  }
  const auto counts = [&](const std::string& id) { return !retry_failed && id >= last_retry; };
  const auto may_have_been_killed = [&](const std::string& id) {
    return !running.contains(id) && fact_of(results, id, stopped_fact).empty();
  };

  for (const Point& point : results.points) {
    if (build_of(point, results) != build_id) continue;
    Tries& tries = tries_[describe_attempt(point.key, point.injected_slowdown)];
    tries.stored.push_back(&point);
    const bool failed =
        point.status == Status::failed || has_warning(point, warning_code::snapshot_failed);
    if (!counts(point.launch_id)) continue;
    if (failed) ++tries.failed;
    if (is_provisional(point) && may_have_been_killed(point.launch_id)) ++tries.unfinished;
  }
  for (const auto& [id, launch] : results.launches) {
    if (fact_of(results, id, build_fact) != build_id || !counts(id)) continue;
    if (!may_have_been_killed(id)) continue;
    if (const std::string* killed = killed_point(results, id)) ++tries_[*killed].killed;
  }
}

Resumption Attempts::next(const std::string& point, const LaunchConditions& conditions) const {
  const auto found = tries_.find(point);
  if (found == tries_.end()) return Resumption::measure;
  const Point* stored = outcome(point, conditions);
  if (stored != nullptr && (will_do(*stored, conditions) || !conditions.runnable)) {
    return Resumption::leave;
  }
  const Tries& tries = found->second;
  // Leaving the snapshots out is the cure for a launch that ends in them.
  const int failed = tries.failed + (conditions.snapshots == 0 ? 0 : tries.unfinished);
  if (failed + tries.killed < max_attempts || !conditions.runnable) return Resumption::measure;
  return failed > 0 ? Resumption::leave : Resumption::record_as_killed;
}

const Point* Attempts::outcome(const std::string& point, const LaunchConditions& conditions) const {
  const auto found = tries_.find(point);
  if (found == tries_.end()) return nullptr;
  const Point* last_that_will_not = nullptr;
  std::vector<const Point*> done;
  for (const Point* stored : found->second.stored) {
    if (will_do(*stored, conditions)) {
      done.push_back(stored);
    } else {
      last_that_will_not = stored;
    }
  }
  return conditions.round < std::ssize(done) ? done.rbegin()[conditions.round] : last_that_will_not;
}

}  // namespace distbench
