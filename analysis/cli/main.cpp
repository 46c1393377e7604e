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
  distbench-report compare before.h5 after.h5
  distbench-report kernels rank-0.csv
  distbench-report export job-*.h5 --format csv > points.csv
  distbench-report ingest history results.h5 --runner nvidia
  distbench-report check history --pr 12
  distbench-report dashboard history -o site

Exit status: 0 fine, 1 the gate fails, 2 bad input.)";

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
  add("--decimal", tables.decimal, "point|comma", "The decimal mark, where the table leaves doubt");
  add("--ranks-per-node", tables.ranks_per_node, "N", "For node hours, and for extrapolation")
      ->check(positive_count());
}

/// Its options and commands, and theirs.
std::vector<std::string> words_of(CLI::App& app) {
  std::vector<std::string> words;
  for (const CLI::Option* option : app.get_options()) words.push_back(option->get_name());
  for (CLI::App* command : app.get_subcommands({})) {
    words.push_back(command->get_name());
    for (const std::string& word : words_of(*command)) words.push_back(word);
  }
  return words;
}

int run_report(int argc, char** argv) {
  CLI::App app("Reports on the results that distbench stores.", "distbench-report");
  app.footer(examples);
  app.set_version_flag("--version", "distbench-report " DISTBENCH_VERSION);
  app.require_subcommand(1);

  ReportRequest request;
  CLI::App* scaling = app.add_subcommand("scaling", "Say how far each series scales, and why");
  add_inputs(*scaling, request);
  scaling->add_option("-o,--output", request.folder, "Write index.html, report.md and the figures")
      ->type_name("DIR");
  scaling->add_option("--expect-ranks", request.expected_ranks, "Name any of these that is missing")
      ->type_name("1,2,4")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(positive_count());

  CLI::App* comparer = app.add_subcommand("compare", "Say which points and regions changed");
  comparer->add_option("BEFORE_AFTER", request.files, "Two results files")->required()->expected(2);
  comparer->add_option("--format", request.format, "text (the default), markdown or json");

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

  HistoryRequest history;
  add_history_commands(app, history);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    if (const auto extras = app.remaining(true); !extras.empty()) {
      throw InputError(unknown_word(extras.front(), words_of(app), app.get_name()));
    }
    throw InputError(fmt::format("{}; see distbench-report --help", error.what()));
  }
  for (const auto& [command, run] : {std::pair(scaling, &run_scaling),
                                     {comparer, &run_compare},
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
  if (!app.got_subcommand("check")) return exit_fine;
  const CheckOutput check = run_check(history);
  print_whole(check.text);
  return check.passes ? exit_fine : exit_failed;
}

}  // namespace
}  // namespace distbench

int main(int argc, char** argv) {
  try {
    return distbench::run_report(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "distbench-report: %s\n", distbench::printable(error.what()).c_str());
    return distbench::exit_bad_input;
  }
}
