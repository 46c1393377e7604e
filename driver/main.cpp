#include <fmt/format.h>

#include <csignal>

#include "analysis/document/json.hpp"
#include "console/stop_signals.hpp"
#include "console/terminal.hpp"
#include "driver/bisect.hpp"
#include "driver/command_words.hpp"
#include "driver/launch.hpp"
#include "driver/standard_input.hpp"
#include "driver/sweep.hpp"
#include "driver/versus.hpp"
#include "host/launcher.hpp"
#include "storage/store.hpp"
#include "text/input_error.hpp"
#include "text/messages.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

std::string describe_plan(const Request& request, Plan plan) {
  std::ranges::sort(plan.launches);
  Json launches = Json::array();
  std::string text;
  for (const std::size_t index : plan.launches) {
    const PlannedPoint& point = plan.points[index];
    const Words words = point.words();
    text += printable(quoted(words)) + "\n";
    launches.push_back(
        {{"ranks", point.key.ranks}, {"options", point.key.options}, {"command", words}});
  }
  if (request.prints_json) return json_text(Json{{"launches", launches}});
  return fmt::format("{}{} launch{} would run.\n", text, launches.size(),
                     launches.size() == 1 ? "" : "es");
}

/// Only the planned points are whole.
Results results_for(const Request& request, const std::vector<PlannedPoint>& points) {
  const Store store(request.output, request.checksum);
  if (!store.exists()) return {};
  std::set<std::string> planned;
  for (const PlannedPoint& point : points) planned.insert(point.id());
  return store.read([&](const Point& point, const Results& results) {
    return planned.contains(fact_of(results, point.launch_id, planned_point_fact));
  });
}

int run(const Words& arguments) {
  std::optional<Request> request = read_request(arguments);
  if (!request) return exit_fine;
  if (const auto launcher = find_launcher(); launcher && launcher->size > 1) {
    throw InputError("distbench-run starts the ranks itself, so run it with no launcher before it");
  }
  request->input = keep_standard_input();
  const RankParts parts = RankParts::find();
  if (!request->bisect.empty()) return run_bisect(*request, parts);
  if (!request->versus.empty()) return run_versus(*request, parts);
  std::vector<PlannedPoint> points = plan_points(*request, parts);
  const Results stored = request->resume ? results_for(*request, points) : Results{};
  Plan plan = plan_launches(*request, std::move(points), stored);
  if (request->dry_run) {
    print_now(describe_plan(*request, std::move(plan)));
    return exit_fine;
  }
  prepare_output(*request);
  catch_stop_signals();
  return run_sweep(*request, std::move(plan), parts);
}

}  // namespace
}  // namespace distbench::driver

int main(int argc, char** argv) {
  using namespace distbench;
  // A limit on file size should be an error that we can report, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
  // If it was ignored, no launch's status could be read.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    return driver::run({argv, argv + argc});
  } catch (const InputError& error) {
    print_error(error.what());
    return exit_bad_input;
  } catch (const std::exception& error) {
    print_error(error.what());
    return exit_failed;
  }
}
