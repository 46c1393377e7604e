#include "driver/launch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/command_words.hpp"
#include "driver/log_reading.hpp"
#include "driver/outcome.hpp"
#include "hdf5/file.hpp"
#include "intercept/contract.hpp"
#include "machine/launch_record.hpp"
#include "results/limits.hpp"
#include "storage/store.hpp"
#include "text/flag_values.hpp"
#include "text/input_error.hpp"
#include "text/messages.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

/// Where the ranks leave their files.
class LaunchFolder {
 public:
  explicit LaunchFolder(const std::filesystem::path& path)
      : path_(std::filesystem::absolute(path)) {
    std::filesystem::create_directories(path_);
  }
  LaunchFolder(const LaunchFolder&) = delete;
  LaunchFolder& operator=(const LaunchFolder&) = delete;
  ~LaunchFolder() {
    std::error_code left_behind;
    std::filesystem::remove_all(path_, left_behind);
  }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

Words whole_command(const Request& request, const PlannedPoint& planned, const RankParts& parts,
                    const std::filesystem::path& folder) {
  namespace setting = intercept::setting;
  if (!planned.is_intercepted) return planned.words();
  Words words = planned.launcher;
  words.push_back(parts.folder / intercept::rank_starter);
  const Settings settings{{setting::folder, folder},
                          {setting::preload, parts.folder / intercept::preload_library},
                          {setting::mpi_library, parts.mpi_library.filename()},
                          {setting::step, request.step},
                          {setting::warm_up, std::to_string(request.warm_up_steps)},
                          {setting::regions, join(request.regions, "\n")},
                          {"DISTBENCH_OUTPUT", folder / own_results_file}};
  for (const auto& [name, value] : settings) words.push_back(fmt::format("{}={}", name, value));
  words.emplace_back("--");
  words.insert(words.end(), planned.command.begin(), planned.command.end());
  return words;
}

std::filesystem::path log_of(const Request& request, const std::string& id,
                             const PlannedPoint& planned) {
  return logs_folder(request) / fmt::format("{}-on-{}.log", id, planned.key.ranks);
}

std::string ending_of(const std::filesystem::path& log) {
  const std::string end = end_of_output(log);
  return end.empty() ? "; it printed nothing" : "; its output ends: " + end;
}

void add_own_time(Point& point, const std::regex& metric, const std::filesystem::path& log) {
  std::optional<std::string> found = last_match(log, metric);
  std::string number = trim(found.value_or(""));
  // Fortran may write 1.5D+01.
  std::ranges::replace_if(
      number, [](char letter) { return letter == 'D' || letter == 'd'; }, 'e');
  if (const auto seconds = positive_number(number); seconds && is_plausible(*seconds)) {
    point.own_seconds = seconds;
    return;
  }
  point.warnings.push_back(
      {no_metric_code, found ? fmt::format("--metric found '{}', which is not a number of seconds",
                                           printable(found->substr(0, 40)))
                             : "--metric matches no line of its output"});
}

}  // namespace

std::filesystem::path logs_folder(const Request& request) {
  return request.output.string() + ".logs";
}

void prepare_output(const Request& request) {
  const Store store(request.output, request.checksum);
  store.check_writable();
  std::error_code error;
  std::filesystem::create_directories(logs_folder(request), error);
  if (error) {
    throw InputError(fmt::format("{} cannot be made: {}; choose another --output",
                                 logs_folder(request).string(), error.message()));
  }
  if (request.clear) store.clear();
}

bool save_or_rescue(const Store& store, const Point& point, const Results& results,
                    std::string_view opening, std::string_view shown_in) {
  const Launch& launch = results.launches.at(point.launch_id);
  try {
    store.save(point, &launch);
    return true;
  } catch (const std::exception& error) {
    print_error(fmt::format(
        "{}a point cannot be saved to {} ({}); {}", opening, store.file().string(), cause_of(error),
        store.rescue(point, launch, fmt::format("it is only in {}", shown_in))));
    return false;
  }
}

std::optional<Launched> launch_distbench(const Request& request, const PlannedPoint& planned) {
  const std::string id = new_launch_id();
  const LaunchFolder folder(logs_folder(request) / id);
  const Store store(folder.path() / own_results_file);
  Words words = planned.words();
  words.insert(words.end(), {"--output", store.file()});
  Launched launched{.log = log_of(request, id, planned)};
  const Ending ending = run_process(words, launched.log, request.timeout_seconds, [] {});
  if (ending.how == Ending::How::stopped) return std::nullopt;
  if (store.exists()) launched.results = store.read();
  if (!ending.is_fine()) {
    launched.failure = why_it_ended(ending, request) + ending_of(launched.log);
  } else if (launched.results.points.empty()) {
    launched.failure = "it measured no point" + ending_of(launched.log);
  }
  for (auto& entry : launched.results.launches)
    entry.second.provenance[planned_point_fact] = planned.id();
  return launched;
}

std::optional<Gathered> launch_once(const Request& request, const PlannedPoint& planned,
                                    const RankParts& parts,
                                    const std::function<void()>& meanwhile) {
  const std::string id = new_launch_id();
  const std::string started = utc_now();
  const std::filesystem::path log = log_of(request, id, planned);
  const LaunchFolder folder(logs_folder(request) / id);
  const Ending ending = run_process(whole_command(request, planned, parts, folder.path()), log,
                                    request.timeout_seconds, meanwhile);
  if (ending.how == Ending::How::stopped) return std::nullopt;

  Gathered gathered = read_outcome(request, planned, ending, folder.path());
  auto& [point, launch] = gathered;
  point.launch_id = id;
  point.id = point_id(id, 0);
  if (point.status == Status::ok && request.metric) add_own_time(point, *request.metric, log);
  if (point.stopped_by == stopped_by_abort) point.reason += ending_of(log);
  launch.plan = {describe_attempt(point.key, "")};
  if (point.key.source == Source::intercepted) launch.provenance[build_fact] = planned.build;
  launch.provenance.insert({{"version", DISTBENCH_VERSION}, {"planned_points", "1"}});
  if (request.retry_failed) launch.provenance[retry_fact] = "yes";
  const Settings facts{{"started", started},
                       {"command_line", quoted(planned.command)},
                       {launcher_fact, quoted(planned.launcher)},
                       {log_fact, log},
                       {"hdf5", hdf5::library_description()},
                       {arguments_fact, planned.arguments},
                       {driver_command_fact, request.command_line},
                       {planned_point_fact, planned.id()}};
  for (const auto& [name, value] : facts) launch.provenance[name] = printable(value);
  return gathered;
}

}  // namespace distbench::driver
