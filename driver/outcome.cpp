#include "driver/outcome.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "host/host_probe.hpp"
#include "host/launcher.hpp"
#include "intercept/contract.hpp"
#include "intercept/record.hpp"
#include "machine/launch_record.hpp"
#include "storage/store.hpp"
#include "text/flag_values.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

using application::Gathered;

struct World {
  /// Zero if it is unknown.
  std::int64_t size = 0;
  std::string obstacle;
};

/// What the ranks left as they started.
struct Traces {
  std::int64_t nodes = 0;
  std::set<std::string> cpu_models;
  std::vector<World> worlds;
};

Traces read_traces(const std::filesystem::path& folder) {
  Traces traces;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    std::ifstream file(entry.path());
    std::string text;
    if (name.starts_with(intercept::node_file_prefix)) {
      ++traces.nodes;
      if (std::getline(file, text)) traces.cpu_models.insert(text);
    } else if (name.starts_with(intercept::world_file_prefix)) {
      World& world = traces.worlds.emplace_back();
      std::getline(file >> world.size >> std::ws, text);
      world.obstacle = printable(text);
    }
  }
  return traces;
}

/// For a launch that left no point of its own.
Gathered bare_point(const PlannedPoint& planned, const Traces& traces) {
  Gathered bare{{.key = planned.key, .nodes = planned.nodes, .status = Status::failed}};
  PointKey& key = bare.point.key;
  if (traces.nodes > 0) {
    bare.point.nodes = std::min(traces.nodes, key.ranks);
    key.ranks_per_node = (key.ranks + bare.point.nodes - 1) / bare.point.nodes;
  }
  key.threads = std::max<std::int64_t>(
      1, digits_value(environment_variable("OMP_NUM_THREADS").value_or("")).value_or(1));
  key.cpu_model = traces.cpu_models.empty()
                      ? describe_host().cpu_model
                      : join({traces.cpu_models.begin(), traces.cpu_models.end()}, " + ");
  return bare;
}

/// Why a launch that exited well did not run one MPI program on the planned ranks, or "".
std::string fault_in(const Traces& traces, const PlannedPoint& planned) {
  const std::int64_t ranks = planned.key.ranks;
  if (traces.nodes == 0) {
    return "no rank left a trace, so the launcher started none, or the nodes cannot write beside "
           "the output";
  }
  if (traces.worlds.empty()) return planned.program.obstacle.empty() ? no_mpi_reason : "";
  const std::int64_t size = traces.worlds.front().size;
  if (size == 1 && ranks > 1) {
    return fmt::format(
        "MPI saw 1 rank and not {}, so the launcher is not that of the program's MPI, or was not "
        "given {{ranks}}; give --launcher",
        ranks);
  }
  if (traces.worlds.size() > 1) {
    return fmt::format("it started MPI {} times, and a launch may start it once",
                       traces.worlds.size());
  }
  if (size == 0 || size == ranks) return {};
  return fmt::format("MPI saw {} and not {}; put {{ranks}} in --launcher", counted(size, "rank"),
                     ranks);
}

Gathered timed_by_the_wall(Gathered bare, const std::string& obstacle, double seconds) {
  Point& point = bare.point;
  point.key.flags = {{"timed", "wall"}};
  point.status = Status::ok;
  point.samples = {seconds};
  point.steps_per_sample = 1;
  point.stopped_by = "program";
  point.warnings.push_back(
      {warning_code::wall_time,
       fmt::format("it is not intercepted, since {}; so its time is the wall time of its launch, "
                   "with all of its start-up, and it has no regions",
                   obstacle)});
  return bare;
}

/// The program's own marks are closer to its meaning than its MPI calls are.
std::optional<Gathered> instrumented_point(const Request& request, const PlannedPoint& planned,
                                           const std::filesystem::path& folder) {
  const Store store(folder / own_results_file);
  if (!store.exists() || !(request.step.empty() || request.step == region_name::step)) return {};
  Results own = store.read();
  if (own.points.empty()) return std::nullopt;
  Gathered gathered{std::move(own.points.back())};
  if (own.points.size() > 1) {
    const std::filesystem::path kept = folder.string() + ".h5";
    if (store.fold()) std::filesystem::rename(store.file(), kept);
    gathered.point.warnings.push_back(
        {"several-sessions",
         fmt::format("it was timed {} times, and this is the last; all of them are in {}",
                     own.points.size(), kept.string())});
  }
  gathered.launch = own.launches[gathered.point.launch_id];
  // By default the library hashes the executable, which for a script is only its interpreter.
  std::string& build = gathered.launch.provenance[build_fact];
  if (build != planned.build && build == hash_of_file(planned.program.file)) build = planned.build;
  PointKey& key = gathered.point.key;
  if (!request.name.empty()) key.case_name = planned.key.case_name;
  for (const auto& [name, value] : planned.key.options) key.options[name] = value;
  if (key.size == Triple{} && request.sweep != "none") {
    key.sweep = request.sweep;
    std::erase_if(gathered.point.warnings,
                  [](const Warning& warning) { return warning.code == "no-size"; });
  }
  return gathered;
}

std::optional<Gathered> intercepted_point(const PlannedPoint& planned,
                                          const std::filesystem::path& folder) {
  if (!exists(folder / intercept::record_file)) return std::nullopt;
  Gathered gathered = intercept::read_record(folder / intercept::record_file);
  static_cast<Problem&>(gathered.point.key) = planned.key;
  gathered.point.key.partition = planned.key.partition;
  return gathered;
}

}  // namespace

std::string why_it_ended(const Ending& ending, const Request& request) {
  if (ending.how == Ending::How::timed_out) {
    return fmt::format("it was still running after --timeout {:g} s, and was ended",
                       *request.timeout_seconds);
  }
  return ending.how == Ending::How::exited ? fmt::format("it exited with status {}", ending.number)
                                           : fmt::format("it was killed by signal {} ({})",
                                                         ending.number, strsignal(ending.number));
}

Gathered read_outcome(const Request& request, const PlannedPoint& planned, const Ending& ending,
                      const std::filesystem::path& folder) {
  const Traces traces = read_traces(folder);
  const auto failed = [&](std::string reason) {
    Gathered bare = bare_point(planned, traces);
    bare.point.reason = std::move(reason);
    bare.point.stopped_by = stopped_by_abort;
    return bare;
  };
  if (!ending.is_fine()) return failed(why_it_ended(ending, request));
  if (!planned.is_intercepted)
    return timed_by_the_wall(bare_point(planned, traces), "it uses no MPI", ending.seconds);
  if (std::string fault = fault_in(traces, planned); !fault.empty()) return failed(fault);
  try {
    std::optional<Gathered> intercepted = intercepted_point(planned, folder);
    if (std::optional<Gathered> own = instrumented_point(request, planned, folder)) {
      // They are of the whole run, and so hold whatever the step is.
      if (intercepted && own->point.key.ranks == planned.key.ranks) {
        own->point.evidence.mpi_calls = intercepted->point.evidence.mpi_calls;
      }
      return *own;
    }
    if (intercepted) return *intercepted;
  } catch (const std::exception& error) {
    return failed(fmt::format("its timings cannot be read: {}", error.what()));
  }
  const std::string& obstacle =
      traces.worlds.empty() ? planned.program.obstacle : traces.worlds.front().obstacle;
  if (obstacle.empty()) return failed("it left no timings, so it did not finish MPI_Finalize");
  return timed_by_the_wall(bare_point(planned, traces), obstacle, ending.seconds);
}

}  // namespace distbench::driver
