#include "driver/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "driver/batch_system.hpp"
#include "driver/command_words.hpp"
#include "driver/process.hpp"
#include "intercept/contract.hpp"
#include "machine/launch_record.hpp"
#include "results/limits.hpp"
#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

std::set<std::string> used_keys(const Request& request) {
  std::set<std::string> keys = keys_in(request.command);
  keys.merge(keys_in(request.launcher));
  return keys;
}

std::vector<std::int64_t> rank_counts(const Request& request, const Room& room) {
  if (!request.ranks.empty()) return request.ranks;
  std::vector<std::int64_t> counts;
  for (std::int64_t count = 1; request.sweep != "none" && count < room.ranks; count *= 2) {
    counts.push_back(count);
  }
  counts.push_back(room.ranks);
  return counts;
}

std::vector<Settings> combinations(const Request& request, std::size_t counts) {
  double launches = static_cast<double>(counts) * static_cast<double>(request.repeats);
  for (const auto& [key, values] : request.sets) launches *= static_cast<double>(values.size());
  if (launches > max_points) {
    throw InputError(fmt::format("the plan has {:.0f} launches, and may have {}; give fewer values",
                                 launches, max_points));
  }
  std::vector<Settings> all(1);
  for (const auto& [key, values] : request.sets) {
    for (const Settings& some : std::exchange(all, {})) {
      for (const std::string& value : values) all.emplace_back(some)[key] = value;
    }
  }
  return all;
}

/// A file is looked at once, however many points it serves.
class Inspector {
 public:
  const Program& program(const std::string& name) {
    if (!programs_.contains(name))
      programs_[name] = inspect_program(require_executable(name, "the program"));
    return programs_[name];
  }
  const Words& launcher(const Program& own, const RankParts& parts) {
    if (!launchers_.contains(own.mpi_library)) {
      launchers_[own.mpi_library] = default_launcher(own, parts.mpi_library);
    }
    return launchers_[own.mpi_library];
  }
  /// A binary for each rank count is known by its name, so that they make one series.
  const std::string& build(const std::string& code) {
    std::error_code missing;
    const std::filesystem::path file = find_executable(code).value_or(code);
    if (!builds_.contains(code)) {
      builds_[code] =
          std::filesystem::exists(file, missing) ? hash_of_file(file) : fingerprint(code);
    }
    return builds_[code];
  }

 private:
  std::map<std::string, Program> programs_;
  std::map<std::filesystem::path, Words> launchers_;
  std::map<std::string, std::string> builds_;
};

PointKey series_key(const Request& request, std::size_t name, const Settings& values) {
  PointKey key;
  const std::string code = std::filesystem::path(request.command[name]).filename();
  key.case_name = word_from(request.name.empty() ? code : request.name);
  for (const auto& [option, value] : values) key.options[option] = word_from(value);
  key.sweep = request.sweep;
  key.backend = intercepted_word;
  if (!request.step.empty()) key.flags[step_flag] = word_from(request.step);
  restore_source(key);
  return key;
}

/// The code is the build, wherever it is, and so is left out, with any interpreter.
std::string arguments_of(const Request& request, const CommandParts& places) {
  Words arguments;
  for (std::size_t place = 0; place < request.command.size(); ++place) {
    if (place != places.executable && place != places.code)
      arguments.push_back(request.command[place]);
  }
  return trim(printable(quoted(arguments) + (request.input.empty() ? "" : " < " + request.input)));
}

}  // namespace

std::string PlannedPoint::id() const {
  return fmt::format("{}-{}", series_id,
                     fingerprint(fmt::format("{} {} {}", key.ranks, nodes, quoted(launcher))));
}

Words PlannedPoint::words() const {
  Words all = launcher;
  all.insert(all.end(), command.begin(), command.end());
  return all;
}

RankParts RankParts::find() {
  const std::filesystem::path programs =
      std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const char* way : {DISTBENCH_PROGRAMS_TO_LIBRARIES, "../lib"}) {
    const std::filesystem::path folder = (programs / way / "distbench").lexically_normal();
    if (!exists(folder / intercept::interceptor_library)) continue;
    return {folder, mpi_library_of(folder / intercept::interceptor_library)};
  }
  throw InputError(fmt::format("{} is not in {}/{}/distbench; install distbench whole",
                               intercept::interceptor_library, programs.string(),
                               DISTBENCH_PROGRAMS_TO_LIBRARIES));
}

void check_command(const Request& request) {
  Words known(layout_keys.begin(), layout_keys.end());
  for (const auto& [key, values] : request.sets) known.push_back(key);
  const std::set<std::string> used = used_keys(request);
  for (const std::string& key : used) {
    if (std::ranges::count(known, key) > 0) continue;
    throw InputError(fmt::format(
        "{{{0}}} is unknown; {1}. Give it values with --set {0}=..., or write {{{{{0}}}}} for the "
        "text itself",
        key, suggest(key, known)));
  }
  for (const auto& [key, values] : request.sets) {
    if (values.size() == 1 || used.contains(key)) continue;
    throw InputError(
        fmt::format("--set {0} has several values, but the command has no {{{0}}}, so each would "
                    "be the same launch",
                    key));
  }
  if (std::ranges::count(request.command, ":") > 0) {
    throw InputError(
        "a lone : would have the launcher start a second program, and only one can be measured");
  }
  const std::string program = std::filesystem::path(request.command.front()).filename();
  if (program == "srun" || program.starts_with("mpirun") || program.starts_with("mpiexec")) {
    throw InputError(
        fmt::format("{0} is a launcher; give the program itself after --, and if need be "
                    "--launcher '{0} -n {{ranks}}'",
                    program));
  }
}

std::vector<PlannedPoint> plan_points(const Request& request, const RankParts& parts) {
  check_command(request);
  const Room room = find_room();
  const std::vector<std::int64_t> counts = rank_counts(request, room);
  if (request.launcher.empty() && !room.ranks_per_node && counts.back() > room.ranks)
    allow_shared_cores();
  const std::set<std::string> used = used_keys(request);
  const int axes = used.contains("pz") ? 3 : used.contains("py") ? 2 : used.contains("px") ? 3 : 1;
  Inspector inspector;
  std::vector<PlannedPoint> points;
  for (Settings values : combinations(request, counts.size())) {
    const Words with_values = filled(request.command, values);
    const CommandParts places = parts_of(with_values);
    PlannedPoint point{.key = series_key(request, places.name, values),
                       .arguments = arguments_of(request, places),
                       .build = inspector.build(with_values[places.code])};
    point.series_id =
        fingerprint(quoted({describe_settings(point.key), point.arguments, point.build}));
    for (const std::int64_t ranks : counts) {
      const std::int64_t each =
          request.ranks_per_node.value_or(room.ranks_per_node.value_or(ranks));
      point.nodes = (ranks + each - 1) / each;
      static_cast<Layout&>(point.key) = {ranks, std::min(ranks, each), factorised(ranks, axes)};
      const auto [px, py, pz] = point.key.partition;
      for (auto key = layout_keys.begin();
           const std::int64_t count : {ranks, point.nodes, px, py, pz}) {
        values[std::string(*key++)] = std::to_string(count);
      }
      point.command = filled(request.command, values);
      require_executable(point.command.front(), "the program");
      point.program = inspector.program(point.command[places.executable]);
      point.launcher = filled(
          request.launcher.empty() ? inspector.launcher(point.program, parts) : request.launcher,
          values);
      require_executable(point.launcher.front(), "the launcher");
      points.push_back(point);
    }
  }
  if (counts.size() > 1 && points[0].launcher == points[1].launcher) {
    throw InputError(fmt::format(
        "--launcher {} has no {{ranks}}, so it would start as many ranks for every count",
        quoted(request.launcher)));
  }
  return points;
}

Plan plan_launches(const Request& request, std::vector<PlannedPoint> points,
                   const Results& stored) {
  constexpr std::int64_t max_failures = 2;
  std::multimap<std::string, const Point*> tries;
  for (const Point& point : stored.points) {
    tries.emplace(fact_of(stored, point.launch_id, planned_point_fact), &point);
  }
  Plan plan{std::move(points)};
  std::vector<std::vector<std::size_t>> rounds(request.repeats);
  for (std::size_t index = 0; index < plan.points.size(); ++index) {
    const PlannedPoint& planned = plan.points[index];
    std::vector<const Point*> done;
    std::int64_t failures = 0;
    const Point* last_failure = nullptr;
    auto [one, end] = tries.equal_range(planned.id());
    for (; request.resume && one != end; ++one) {
      const Point& point = *one->second;
      if (point.status != Status::failed) {
        done.push_back(&point);
        failures = 0;
      } else {
        const bool starts_afresh = !fact_of(stored, point.launch_id, retry_fact).empty();
        failures = starts_afresh ? 1 : failures + 1;
        last_failure = &point;
      }
    }
    const bool is_given_up =
        failures >= max_failures && !request.retry_failed && std::ssize(done) < request.repeats;
    for (auto round = std::ssize(done); round < request.repeats && !is_given_up; ++round) {
      rounds[round].push_back(index);
    }
    if (is_given_up) done.push_back(last_failure);
    for (const Point* point : done) {
      plan.earlier.points.push_back(*point);
      plan.earlier.launches[point->launch_id] = stored.launches.at(point->launch_id);
    }
  }
  std::mt19937 random(std::random_device{}());
  for (std::vector<std::size_t>& round : rounds) {
    std::ranges::shuffle(round, random);
    plan.launches.insert(plan.launches.end(), round.begin(), round.end());
  }
  return plan;
}

}  // namespace distbench::driver
