#include "driver/versus.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/export/paired_json.hpp"
#include "analysis/report/paired_report.hpp"
#include "console/progress.hpp"
#include "console/stop_signals.hpp"
#include "console/terminal.hpp"
#include "driver/alternation.hpp"
#include "driver/command_words.hpp"
#include "driver/launch.hpp"
#include "storage/store.hpp"
#include "text/input_error.hpp"
#include "text/messages.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

/// Apart from the new side's, which an ingest files under the present commit.
std::filesystem::path old_output(const std::filesystem::path& output) {
  return std::filesystem::path(output).replace_extension(".old" + output.extension().string());
}

std::string describe_sides(const Request& request, const Side& old_side, const Side& new_side) {
  Json launches = Json::array();
  std::string text;
  for (std::size_t index = 0; index < new_side.points().size(); ++index) {
    for (const auto& [name, side] : {std::pair("old", &old_side), {"new", &new_side}}) {
      const PlannedPoint& point = side->points()[index];
      text += printable(fmt::format("{}: {}", name, quoted(point.words()))) + "\n";
      launches.push_back({{"side", name},
                          {"ranks", point.key.ranks},
                          {"options", point.key.options},
                          {"command", point.words()}});
    }
  }
  if (request.prints_json) return json_text(Json{{"launches", launches}});
  return fmt::format("{}Up to {} of each would run.\n", text, counted(request.max_pairs, "pair"));
}

std::string progress_line(const PairedRun& run, std::int64_t round) {
  const auto settled = std::ranges::count_if(
      run.points, [](const PairedPoint& point) { return point.change.is_settled(); });
  return run.points.size() == 1
             ? fmt::format("So far {}", describe_paired_change(run.points.front().change))
             : fmt::format("After {}, {} of {} are settled", counted(round, "pair"), settled,
                           counted(std::ssize(run.points), "point"));
}

/// One side's file.
struct SideOutput {
  Store store;
  std::int64_t saved = 0;

  void keep(const Results& results) {
    for (const Point& point : results.points) {
      if (save_or_rescue(store, point, results, "", "the verdict")) ++saved;
    }
  }
};

}  // namespace

int run_versus(const Request& request, const RankParts& parts) {
  Side old_side(request, request.versus, {}, parts);
  Side new_side(request, request.command, {}, parts);
  Side::settle_ranks(old_side, new_side);
  if (request.dry_run) {
    print_now(describe_sides(request, old_side, new_side));
    return exit_fine;
  }
  SideOutput old_file{Store(old_output(request.output), request.checksum)};
  SideOutput new_file{Store(request.output, request.checksum)};
  old_file.store.check_writable();
  prepare_output(request);
  if (request.clear) old_file.store.clear();
  catch_stop_signals();

  // Standard output is then for the JSON alone.
  std::FILE* const console = request.prints_json ? stderr : stdout;
  print_now(fmt::format("Alternating the commands for up to {}, with logs in {}/\n",
                        counted(request.max_pairs, "pair"), logs_folder(request).string()),
            console);
  Alternation alternation;
  const Alternation::End end = alternation.run(
      old_side, new_side, request,
      {[](const PairedRun& /*run*/, const PairedPoint& point) { return point.change.is_settled(); },
       [&](const Results& results, bool is_new) { (is_new ? new_file : old_file).keep(results); },
       [&](const PairedRun& run, std::int64_t round) {
         print_now(progress_line(run, round) + "\n", console);
       }});

  const PairedRun& run = alternation.judged();
  if (request.prints_json) {
    Json json = paired_run_json(run);
    json["failure"] = or_null(alternation.failure());
    print_now(json_text(json));
  } else if (!run.points.empty()) {
    print_now("\n" + to_plain_text(paired_report(run)) + "\n");
  }
  const auto is_open = [](const PairedPoint& point) {
    return point.change.outcome == Outcome::undecided;
  };
  if (end == Alternation::End::out_of_budget && std::ranges::any_of(run.points, is_open))
    print_now("The budget ended first; raise --repeat or --budget, or find a quieter machine.\n",
              console);
  for (const SideOutput* file : {&old_file, &new_file}) {
    if (file->saved > 0) print_now(fold_and_describe(file->store, file->saved), console);
  }
  if (end == Alternation::End::stopped) {
    print_now("Stopped by a signal.\n", console);
    return exit_stopped;
  }
  if (end == Alternation::End::failed) print_error(alternation.failure());
  return end == Alternation::End::failed || run.outcome() == Outcome::slower ? exit_failed
                                                                             : exit_fine;
}

}  // namespace distbench::driver
