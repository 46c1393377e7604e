#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cstdio>
#include <cstring>

#include "analysis/cli/commands.hpp"
#include "analysis/cli/history_options.hpp"
#include "results/limits.hpp"
#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

constexpr const char* examples = R"(Examples:
  distbench-report scaling results.h5 -o report
  distbench-report scaling timings.csv --sweep strong -o report
  distbench-report scaling results.h5 --project 64,256 --steps 1e6 --runs 10
  distbench-report timeline results.h5 > trace.json
  distbench-report compare before.h5 after.h5
  distbench-report best results.h5
  distbench-report kernels rank-0.csv
  distbench-report export job-*.h5 --format csv > points.csv
  distbench-report ingest history results.h5 --runner nvidia
  distbench-report check history --pr 12
  distbench-report dashboard history -o site

Exit status: 0 fine, 1 the gate or --fail-on-slower fails, 2 bad input.)";

void print_whole(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError(fmt::format("the output cannot be written: {}", std::strerror(errno)));
  }
}

CLI::Range positive_count() { return {std::int64_t{1}, max_ranks, ""}; }

/// The files, and the flags that say how to read those that are tables.
void add_inputs(CLI::App& command, ReportRequest& request) {
  command.add_option("FILE", request.files, "Results files, or other codes' tables")->required();
  TableOptions& tables = request.tables;
  const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
    return command.add_option(flag, value, help)->type_name(type)->group("For tables");
  };
  add("--sweep", tables.sweep, "weak|strong", "How the problem grew with the ranks");
  add("--ranks-column", tables.ranks_column, "NAME", "A column's name, or its number from 1");
  CLI::Option* time = add("--time-column", tables.time_column, "NAME", "The column of times");
  add("--rate-column", tables.rate_column, "NAME", "The column of rates")->excludes(time);
  add("--time-unit", tables.time_unit, "UNIT", "s, ms, min or h, where the header leaves doubt");
  add("--rate-per", tables.rate_per, "total|rank|node", "Whose rate it is");
  add("--series-column", tables.series_columns, "NAME", "A column that tells series apart")
      ->allow_extra_args(false);
  add("--ignore-column", tables.ignored_columns, "NAME", "A column that does not matter")
      ->allow_extra_args(false);
  add("--region", tables.regions, "NAME=KIND",
      "A column of one phase: compute, halo, transpose, reduce or io")
      ->allow_extra_args(false);
  add("--decimal", tables.decimal, "point|comma", "The decimal mark, where the table leaves doubt");
  add("--ranks-per-node", tables.ranks_per_node, "N", "For node hours, and for --project")
      ->check(positive_count());
}

CLI::Option* add_counts(CLI::App& command, const char* flag, std::vector<std::int64_t>& counts,
                        const char* help) {
  return command.add_option(flag, counts, help)
      ->type_name("1,2,4")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(positive_count());
}

void add_names(CLI::App& command, const char* flag, std::vector<std::string>& names,
               const char* help) {
  command.add_option(flag, names, help)
      ->type_name("NAME,...")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_campaign(CLI::App& command, Campaign& campaign) {
  CLI::Option* nodes =
      add_counts(command, "--project", campaign.nodes, "Time, efficiency and cost on so many nodes")
          ->type_name("NODES,...");
  const auto is_a_length = [](const std::string& text) {
    const double steps = std::strtod(text.c_str(), nullptr);
    return std::string(steps >= 1e-6 && steps <= 1e15 ? ""
                                                      : "it must be a number from 1e-6 to 1e15");
  };
  command.add_option("--steps", campaign.steps, "A projected run's steps, or a table's own unit")
      ->type_name("N")
      ->check(is_a_length)
      ->needs(nodes);
  command.add_option("--runs", campaign.runs, "How many such runs")
      ->type_name("N")
      ->check(positive_count())
      ->needs(nodes);
}

/// Suggests only what the command that was given takes.
std::string complain_of(const std::string& word, CLI::App& app) {
  const std::vector<CLI::App*> given = app.get_subcommands();
  const bool came_first = given.empty() || !app.remaining().empty();
  CLI::App& command = came_first ? app : *given.front();
  std::vector<std::string> words;
  for (const CLI::Option* option : command.get_options()) {
    if (option->nonpositional()) words.push_back(option->get_name());
  }
  for (const CLI::App* inner : command.get_subcommands({})) words.push_back(inner->get_name());
  if (came_first && word.starts_with('-') && nearest_name(word, words).empty()) {
    return fmt::format("{} must follow a command; see {} --help", word, app.get_name());
  }
  return unknown_word(word, words, app.get_name() + (came_first ? "" : " " + command.get_name()));
}

int run_report(int argc, char** argv) {
  CLI::App app("Reports on the results that distbench stores.", "distbench-report");
  app.footer(examples);
  app.set_version_flag("--version", "distbench-report " DISTBENCH_VERSION);
  app.require_subcommand(1);

  ReportRequest request;
  CLI::App* scaling = app.add_subcommand("scaling", "Say how far each series scales, and why");
  add_inputs(*scaling, request);
  scaling
      ->add_option("-o,--output", request.folder, "Write index.html, report.md, figures and tables")
      ->type_name("DIR");
  scaling->add_option("--format", request.format, "text (the default) or json");
  add_counts(*scaling, "--expect-ranks", request.asked.expected_ranks,
             "Name any of these that is missing");
  add_campaign(*scaling, request.asked.campaign);
  scaling->add_option("--label", request.labels, "A name for the next series, or for series N")
      ->type_name("[N=]TEXT")
      ->allow_extra_args(false);

  CLI::App* timeline =
      app.add_subcommand("timeline", "Print each rank's steps as a trace, for Perfetto");
  timeline->add_option("FILE", request.files, "Results files")->required();
  add_counts(*timeline, "--ranks", request.timeline_ranks,
             "The points to print; each series' largest by default");

  CLI::App* comparer = app.add_subcommand("compare", "Say which points and regions changed");
  comparer->add_option("BEFORE_AFTER", request.files, "Two results files")->required()->expected(2);
  comparer->add_option("--format", request.format, "text (the default), markdown or json");
  comparer->add_flag("--fail-on-slower", request.fails_on_slower,
                     "Exit with 1 if any point is slower");

  CLI::App* best = app.add_subcommand("best", "Rank the settings that each problem was run with");
  best->add_option("FILE", request.files, "Results files")->required();
  best->add_option("--format", request.format, "text (the default), markdown or json");
  add_names(*best, "--vary", request.problems.varied, "A case's option, or precision, to rank too");
  add_names(*best, "--apart", request.problems.kept_apart,
            "A key of distbench-run's --set that changes the problem");

  CLI::App* exporter = app.add_subcommand("export", "Print every point, with its efficiency");
  add_inputs(*exporter, request);
  exporter->add_option("--format", request.format,
                       "json (the default), csv, markdown or github-action-benchmark");

  CLI::App* kernels = app.add_subcommand("kernels", "Show the longest kernels and ranges");
  kernels->add_option("FILE", request.files, "Results files, or CSV from nsys stats or rocprof")
      ->required();
  kernels->add_option("--format", request.format, "text (the default), markdown or json");
  kernels->add_option("--top", request.top, "Rows in a table; 15 by default. JSON has all.")
      ->type_name("N")
      ->check(positive_count());

  for (CLI::App* command : {scaling, timeline, comparer, best, exporter, kernels}) {
    add_checksum_flag(*command, request.checksum);
  }

  for (CLI::App* command : {scaling, exporter, kernels})
    add_encoding_flag(*command, request.encoding);

  HistoryRequest history;
  add_history_commands(app, history);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    if (const auto extras = app.remaining(true); !extras.empty()) {
      throw InputError(complain_of(extras.front(), app));
    }
    throw InputError(fmt::format("{}; see distbench-report --help", error.what()));
  }
  for (const auto& [command, run] : {std::pair(scaling, &run_scaling),
                                     {timeline, &run_timeline},
                                     {best, &run_best},
                                     {exporter, &run_export},
                                     {kernels, &run_kernels}}) {
    if (command->parsed()) print_whole(run(request));
  }
  for (const auto& [name, run] : {std::pair("ingest", &run_ingest),
                                  {"accept", &run_accept},
                                  {"changes", &run_changes},
                                  {"dashboard", &run_dashboard}}) {
    if (app.got_subcommand(name)) print_whole(run(history));
  }
  if (!app.got_subcommand("check") && !comparer->parsed()) return exit_fine;
  const CheckOutput check = comparer->parsed() ? run_compare(request) : run_check(history);
  print_whole(check.text);
  return check.passes ? exit_fine : exit_failed;
}

}  // namespace
}  // namespace distbench

int main(int argc, char** argv) {
  try {
    return distbench::run_report(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("distbench-report: memory ran out; raise the limit, or give fewer files\n", stderr);
    return distbench::exit_bad_input;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "distbench-report: %s\n", distbench::printable(error.what()).c_str());
    return distbench::exit_bad_input;
  }
}
