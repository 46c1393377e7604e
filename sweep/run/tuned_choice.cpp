#include "sweep/run/tuned_choice.hpp"

#include "sweep/measure/snapshot_stage.hpp"
#include "sweep/plan/open_settings.hpp"
#include "sweep/tune/tune_point.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

/// The latest that this build made, or "".
std::string earlier_choice(const Saver& saver, const std::string& fact) {
  const Results& results = saver.results();
  const std::string build = fact_of(results, saver.launch_id(), build_fact);
  std::string choice;
  for (const auto& [id, launch] : results.launches) {
    if (launch.provenance.contains(fact) && fact_of(results, id, build_fact) == build)
      choice = launch.provenance.at(fact);
  }
  return choice;
}

}  // namespace

PlannedPoint with_tuned_setting(PointRun& run, const Machine& machine, Saver* saver) {
  const PlannedPoint& planned = run.planned;
  const std::string fact = tuned_fact_prefix + fingerprint(describe_key(planned.key));
  const std::string earlier =
      run.ranks.broadcast(saver != nullptr ? earlier_choice(*saver, fact) : "");
  for (const std::vector<Setting>& row : settings_to_try(planned)) {
    for (const Setting& setting : row) {
      if (to_text(setting) == earlier) return with_setting(planned, setting);
    }
  }
  const Setting winner = tune_point(run, machine);
  if (saver != nullptr) {
    run.watchdog.enter(writing_stage);
    saver->add_fact(fact, to_text(winner));
  }
  return with_setting(planned, winner);
}

}  // namespace distbench
