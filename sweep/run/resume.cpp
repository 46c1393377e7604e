#include "sweep/run/resume.hpp"

#include "parallel/agreement.hpp"
#include "results/point_names.hpp"
#include "results/store.hpp"
#include "sweep/run/attempts.hpp"
#include "sweep/run/blank_point.hpp"
#include "sweep/run/provenance.hpp"

namespace distbench {

Results take_out_finished(Plan& plan, const Request& request, const Machine& machine) {
  const Communicator& ranks = machine.ranks;
  Results finished;
  std::string decisions;
  all_or_none(ranks, [&] {
    if (!ranks.is_root()) return;
    const Store store(request.output);
    const Results earlier = store.exists() ? store.read() : Results{};
    const Attempts attempts(earlier, build_id(), request.retry_failed);
    finished.launches = earlier.launches;
    for (const PlannedPoint& planned : plan) {
      const std::string point = describe_attempt(planned.key, planned.injected_slowdown());
      const LaunchConditions conditions{planned.runnable(),
                                        is_crowded(blank_point(planned, machine, "", 0)),
                                        planned.request->snapshots.count};
      const Resumption next = attempts.next(point, conditions);
      if (next == Resumption::leave)
        finished.points.push_back(*attempts.outcome(point, conditions));
      decisions += static_cast<char>(next);
    }
  });
  decisions = ranks.broadcast(decisions);

  Plan rest;
  for (std::size_t index = 0; index < plan.size(); ++index) {
    const auto next = static_cast<Resumption>(decisions[index]);
    plan[index].killed_twice = next == Resumption::record_as_killed;
    if (next != Resumption::leave) rest.push_back(std::move(plan[index]));
  }
  plan = std::move(rest);
  return finished;
}

}  // namespace distbench
