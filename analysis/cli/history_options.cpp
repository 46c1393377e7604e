#include "analysis/cli/history_options.hpp"

namespace distbench {
namespace {

/// An empty variable in a script must not quietly mean "the default".
std::string refuse_empty_value(const std::string& value) {
  return value.empty() ? "it is empty" : "";
}

template <class Value>
CLI::Option* add_value(CLI::App& command, const char* flag, Value& value, const char* type,
                       const char* help) {
  return command.add_option(flag, value, help)->type_name(type)->check(refuse_empty_value);
}

CLI::App& add_history_command(CLI::App& app, HistoryRequest& request, const char* name,
                              const char* summary) {
  CLI::App& command = *app.add_subcommand(name, summary);
  add_value(command, "HISTORY", request.history, "DIR", "The history's folder")->required();
  add_value(command, "--main-branch", request.origin.main_branch, "NAME",
            "If it is not main or master");
  return command;
}

void add_target_flags(CLI::App& command, HistoryRequest& request) {
  add_value(command, "--pr", request.origin.pull_request, "N",
            "That pull request, against its merge base");
  add_value(command, "--commit", request.origin.commit, "SHA",
            "That commit's run, and not the latest");
  add_value(command, "--baseline", request.baseline, "REF", "Against that tag or commit");
  add_value(command, "--runner", request.runner, "NAME", "That runner's series alone");
  add_value(command, "--rule", request.rule, "NAME", "robust (the default), sigma or fixed");
  add_value(command, "--sigmas", request.sigmas, "K", "For the mean ± Kσ; 2 by default");
}

}  // namespace

void add_checksum_flag(CLI::App& command, Checksum& checksum) {
  command.add_flag_callback(
      "--ignore-checksum", [&checksum] { checksum = Checksum::ignore; },
      "Read results that you have edited");
}

void add_encoding_flag(CLI::App& command, std::string& encoding) {
  add_value(command, "--encoding", encoding, "NAME", "Of text files, if it is not UTF-8");
}

void add_history_commands(CLI::App& app, HistoryRequest& request) {
  constexpr const char* formats = "text (the default), markdown or json";
  OriginFlags& origin = request.origin;

  CLI::App& ingest = add_history_command(app, request, "ingest", "Add runs to a history");
  ingest.add_option("FILE", request.files,
                    "Results, another tool's JSON or data.js, or a profiler's CSV");
  add_checksum_flag(ingest, request.checksum);
  add_encoding_flag(ingest, request.encoding);
  add_value(ingest, "--commit", origin.commit, "SHA",
            "By default, from CI's variables or from git");
  add_value(ingest, "--branch", origin.branch, "NAME", "The same");
  add_value(ingest, "--pr", origin.pull_request, "N", "The same; or none");
  add_value(ingest, "--merge-base", origin.merge_base, "SHA",
            "Where a pull request left main; by default, from git");
  add_value(ingest, "--runner", request.runner, "NAME",
            "The queue or machine, whose series are its own");
  add_value(ingest, "--status", request.status, "S", "passed (the default), failed or running");
  CLI::Option* paired = add_value(ingest, "--paired", request.paired_results, "FILE",
                                  "The old side's results, from distbench-run --versus");
  add_value(ingest, "--paired-commit", request.paired_commit, "SHA",
            "The old side's commit, if its results record none")
      ->needs(paired);

  CLI::App& check = add_history_command(app, request, "check", "Say whether a run regressed");
  add_target_flags(check, request);
  add_value(check, "--rerun-suite", request.rerun_suite, "FILE",
            "Write a suite of the points to watch");
  add_value(check, "--paired-suite", request.paired_suite, "FILE",
            "Write a suite of the points that a paired run would settle, and its commit");
  check.add_option("--format", request.format, formats);

  CLI::App& accept = add_history_command(app, request, "accept", "Record that a change is meant");
  accept.add_option("SERIES", request.series, "Its id, its name, or a part of that")->required();
  accept.add_option("--reason", request.reason, "Why")->required();
  add_target_flags(accept, request);

  add_history_command(app, request, "changes", "List the lasting changes on main")
      .add_option("--format", request.format, formats);

  CLI::App& dashboard =
      add_history_command(app, request, "dashboard", "Write a static site of a history");
  add_value(dashboard, "-o,--output", request.folder, "DIR", "The site's folder")->required();
  add_value(dashboard, "--data-url", request.data_url, "URL",
            "A data folder that the page fetches every 90 s");
}

}  // namespace distbench
