#include "sweep/run/resume.hpp"

#include <fmt/format.h>

#include "console/terminal.hpp"
#include "parallel/agreement.hpp"
#include "results/point_names.hpp"
#include "storage/heartbeat.hpp"
#include "storage/store.hpp"
#include "sweep/run/attempts.hpp"
#include "sweep/run/blank_point.hpp"
#include "sweep/run/leftover_snapshots.hpp"
#include "sweep/run/provenance.hpp"
#include "text/messages.hpp"

namespace distbench {
namespace {

struct Stock {
  Results results;
  std::set<std::string> running;
};

/// Reads the output, and removes the snapshots that its killed launches left.
Stock take_stock(const Request& request, const Plan& plan) {
  const Store store(request.output, request.checksum);
  // Before and after, since a launch may end or begin during the reading.
  Stock stock{.running = running_launches(store.parts_folder())};
  std::set<std::string> planned;
  for (const PlannedPoint& point : plan) {
    planned.insert(describe_attempt(point.key, point.injected_slowdown()));
  }
  const auto is_planned = [&](const Point& point, const Results& /*launches*/) {
    return planned.contains(describe_attempt(point.key, point.injected_slowdown));
  };
  if (store.exists()) stock.results = store.read(is_planned);
  stock.running.merge(running_launches(store.parts_folder()));
  print_now(remove_leftover_snapshots(stock.results, stock.running, snapshot_folders(plan)));
  return stock;
}

}  // namespace

Earlier take_out_finished(Plan& plan, const Request& request, const Machine& machine) {
  const Communicator& ranks = machine.ranks;
  Earlier finished;
  std::string decisions;
  all_or_none(ranks, [&] {
    if (!ranks.is_root()) return;
    const auto [earlier, running] = take_stock(request, plan);
    if (!running.empty()) {
      print_now(fmt::format("{} still running, so some points may be measured twice\n",
                            running.size() == 1 ? "Another launch is" : "Other launches are"));
    }
    const Attempts attempts(earlier, build_id(), request.retry_failed, running);
    finished.has_others_running = !running.empty();
    finished.results.launches = earlier.launches;
    std::set<const Point*> shown;
    for (const PlannedPoint& planned : plan) {
      const std::string point = describe_attempt(planned.key, planned.injected_slowdown());
      const LaunchConditions conditions{planned.runnable(),
                                        is_crowded(blank_point(planned, machine, "", 0)),
                                        planned.request->snapshots.count, planned.round};
      const Resumption next = attempts.next(point, conditions);
      const Point* stored = attempts.outcome(point, conditions);
      // One failure may stand for several rounds.
      if (next == Resumption::leave && stored != nullptr && shown.insert(stored).second)
        finished.results.points.push_back(*stored);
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

void look_again_for_leftovers(const Request& request, const Plan& plan) try {
  take_stock(request, plan);
} catch (const std::exception& error) {
  print_error(fmt::format("warning: no snapshots are removed, since {}", cause_of(error)));
}

}  // namespace distbench
