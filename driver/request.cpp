#include "driver/request.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

#include "driver/command_words.hpp"
#include "results/limits.hpp"
#include "text/choices.hpp"
#include "text/flag_values.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench::driver {
namespace {

constexpr const char* examples = R"(After the options come --, the program and its arguments.

In the program, its arguments and the launcher, {ranks}, {nodes}, {px}, {py}, {pz} and each {KEY}
of --set are replaced. No shell sees them.

Examples:
  distbench-run --sweep strong --ranks 1,2,4 -- lmp -in in.lj
  distbench-run --sweep weak --repeat 3 -- lmp -in in.lj -var x {px} -var y {py} -var z {pz}
  distbench-run --sweep strong --step timestep --region exchange=halo -- ./model
  distbench-run --ranks 8 --set solver=cg,fft --name model -- python3 model.py --solver {solver}
  distbench-run --ranks 4 --versus 'old/model in.nml' -- new/model in.nml
  distbench-run --ranks 4 --bisect v1.2..main --build 'make -j 8' -- ./model in.nml

Exit status: 0 fine; 1 a launch failed, the new command is slower, or a bisection has no answer;
2 bad input; 3 stopped.)";

void declare_flags(CLI::App& app) {
  const auto add = [&](const char* group, const char* flag, const char* value,
                       const std::string& help) {
    return app.add_option(flag, help)->option_text(value)->group(group);
  };
  const char* group = "What to launch";
  add(group, "--sweep", "weak|strong|none", "How the program's work grows with its ranks");
  add(group, "--ranks", "1,2,4", "By default all, or in a sweep the powers of two up to all")
      ->take_all();
  add(group, "--repeat", "N", "Launches of each point, 1 by default; or the most pairs, 40");
  add(group, "--set", "KEY=a,b", "Values for {KEY}, each a series of its own")->take_all();
  add(group, "--name", "NAME", "The series' name; the program's by default");
  add(group, "--launcher", "COMMAND",
      "'mpirun -n {ranks}', or inside a job the batch system's own");
  add(group, "--ranks-per-node", "N", "For {nodes}; inside a job, the job's own");
  add(group, "--timeout", "SECONDS", "End a launch that takes longer");

  group = "What the program's ranges and output mean";
  add(group, "--step", "NAME", "The NVTX range or Kokkos region that is one time step");
  add(group, "--warm-up", "STEPS", "The first steps, which are not timed; 1 by default");
  add(group, "--region", "NAME=KIND", "halo, transpose, reduce, io or compute")->take_all();
  add(group, "--metric", "REGEX", "Also keep the seconds that its first group finds in the output");

  group = "Whether a change is slower";
  add(group, "--versus", "'OLD COMMAND'",
      "Alternate it with the new one, until there is a verdict");
  add(group, "--bisect", "GOOD..BAD", "Find the first slow commit, in worktrees of its own");
  add(group, "--build", "'COMMAND'", "Builds a commit for --bisect; a shell runs it");
  add(group, "--budget", "SECONDS", "The most that one verdict may take; 3600 by default");

  group = "Results";
  add(group, "-o,--output", "FILE", "results.h5 by default; points are added to it");
  add(group, "--format", "text|json", "Of the summary");
  for (const auto& [flag, help] :
       {std::pair("--clear", "Empty the output first"),
        {"--resume", "Launch only what the output lacks"},
        {"--retry-failed", "Resume, and also launch what has failed twice"},
        {"--ignore-checksum", "Add to an output that you have edited"},
        {"--dry-run", "Print the launches, and run none"}}) {
    app.add_flag(flag)->description(help)->disable_flag_override()->group(group);
  }
}

void refuse_extras(const CLI::App& app) {
  const Words extras = app.remaining();
  if (extras.empty()) return;
  if (!extras.front().starts_with('-')) {
    throw InputError(fmt::format(
        "{0} is not a flag; put -- before the program, as in distbench-run --ranks 1,2 -- {0}",
        extras.front()));
  }
  Words names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  throw InputError(unknown_word(extras.front(), names, "distbench-run"));
}

/// Keeps the first of each, in order.
template <class T>
void drop_repeats(std::vector<T>& values) {
  std::set<T> seen;
  std::erase_if(values, [&](const T& value) { return !seen.insert(value).second; });
}

void read_set(Request& request, const std::string& word) {
  const std::size_t equals = word.find('=');
  const std::string key = trim(word.substr(0, equals));
  if (equals == std::string::npos || !is_key(key)) {
    throw InputError(fmt::format(
        "--set {} is not KEY=VALUE, with a key of letters, digits, _ and -; give each key its own "
        "--set, as in --set a=1,2 --set b=3",
        word));
  }
  if (std::ranges::count(layout_keys, key) > 0) {
    throw InputError(
        fmt::format("--set {}: {{{}}} follows from --ranks; use another key", word, key));
  }
  Words& values = request.sets[key];
  std::ranges::copy(parse_list("--set " + key, {word.substr(equals + 1)}),
                    std::back_inserter(values));
  drop_repeats(values);
}

/// A range's own name may have a comma in it, so one ends a rule only after a kind.
void read_regions(Request& request, const std::string& word) {
  const Words kinds{"halo", "transpose", "reduce", "io", "compute"};
  std::string name;
  for (std::size_t first = 0, comma = 0; comma != std::string::npos; first = comma + 1) {
    comma = word.find(',', first);
    name += word.substr(first, comma - first);
    const std::size_t equals = name.rfind('=');
    if (equals == std::string::npos && comma != std::string::npos) {
      name += ',';
      continue;
    }
    if (equals == std::string::npos || trim(name.substr(0, equals)).empty() ||
        name.find('\n') != std::string::npos) {
      throw InputError(fmt::format("--region {} is not NAME=KIND, where the kind is {}", word,
                                   join(kinds, ", ")));
    }
    const std::string range = trim(name.substr(0, equals));
    if (range == request.step) {
      throw InputError(fmt::format("{} is the step, so --region cannot give it a kind", range));
    }
    request.regions.push_back(
        range + "=" + parse_choice("--region " + range, trim(name.substr(equals + 1)), kinds));
    name.clear();
  }
}

std::regex read_metric(const std::string& pattern) {
  try {
    std::regex metric(pattern);
    if (metric.mark_count() > 0) return metric;
  } catch (const std::regex_error& error) {
    throw InputError(
        fmt::format("--metric {} is not a regular expression: {}", pattern, error.what()));
  }
  throw InputError(fmt::format(
      "--metric {} has no group; put brackets round the number, as in 'Loop time of (\\S+)'",
      pattern));
}

void check_paired_flags(const Request& request, const CLI::App& app) {
  const bool bisects = !request.bisect.empty();
  const auto refuse_if = [](bool is_wrong, const char* complaint) {
    if (is_wrong) throw InputError(complaint);
  };
  refuse_if(bisects && !request.versus.empty(),
            "--bisect makes its own old command, from the good commit; leave out --versus");
  refuse_if(bisects && request.build.empty(),
            "--bisect needs --build, as in --build 'make -j 8'; give --build true for a script");
  refuse_if(!bisects && !request.build.empty(), "--build is for --bisect; add that");
  if (!request.pairs()) {
    refuse_if(app.count("--budget") > 0, "--budget is for --versus and --bisect; see --timeout");
    return;
  }
  refuse_if(
      request.resume,
      "a paired run cannot be resumed, since its launches must follow each other; run it anew");
  refuse_if(request.max_pairs < 2,
            "--repeat is the most pairs here, and one pair decides nothing; give 5 or more");
}

void read_flags(Request& request, const CLI::App& app) {
  const auto all = [&](const char* flag) { return app.get_option(flag)->results(); };
  const auto given = [&](const char* flag) -> std::optional<std::string> {
    if (all(flag).empty()) return std::nullopt;
    if (trim(all(flag).back()).empty() || all(flag).back().starts_with("--")) {
      throw InputError(fmt::format("{} needs a value; see distbench-run --help", flag));
    }
    return all(flag).back();
  };
  const auto count = [&](const char* flag, std::int64_t minimum, std::int64_t maximum) {
    const std::optional<std::string> text = given(flag);
    return text ? std::optional(parse_whole_number(flag, *text, minimum, maximum)) : std::nullopt;
  };
  request.sweep =
      parse_choice("--sweep", given("--sweep").value_or("none"), {"weak", "strong", "none"});
  for (const std::string& item : parse_list("--ranks", all("--ranks"))) {
    request.ranks.push_back(parse_whole_number("--ranks", item, 1, max_ranks));
  }
  drop_repeats(request.ranks);
  std::ranges::sort(request.ranks);
  request.ranks_per_node = count("--ranks-per-node", 1, max_ranks);
  request.repeats = count("--repeat", 1, max_points).value_or(1);
  for (const std::string& word : all("--set")) read_set(request, word);
  request.name = given("--name").value_or("");
  if (const auto launcher = given("--launcher"))
    request.launcher = split_words("--launcher", *launcher);
  if (const auto timeout = given("--timeout"))
    request.timeout_seconds = parse_seconds("--timeout", *timeout);

  request.step = given("--step").value_or("");
  request.warm_up_steps =
      count("--warm-up", 0, std::numeric_limits<std::int32_t>::max()).value_or(1);
  for (const std::string& word : all("--region")) read_regions(request, word);
  if (const auto metric = given("--metric")) request.metric = read_metric(*metric);

  if (const auto old = given("--versus")) request.versus = split_words("--versus", *old);
  request.bisect = given("--bisect").value_or("");
  request.build = given("--build").value_or("");
  if (given("--repeat")) request.max_pairs = request.repeats;
  if (const auto budget = given("--budget"))
    request.budget_seconds = parse_seconds("--budget", *budget);

  request.has_output = given("--output").has_value();
  request.output = given("--output").value_or(request.output);
  request.prints_json =
      parse_choice("--format", given("--format").value_or("text"), {"text", "json"}) == "json";
  request.clear = app.count("--clear") > 0;
  request.retry_failed = app.count("--retry-failed") > 0;
  request.resume = app.count("--resume") > 0 || request.retry_failed;
  if (app.count("--ignore-checksum") > 0) request.checksum = Checksum::ignore;
  request.dry_run = app.count("--dry-run") > 0;
  if (request.clear && request.resume) {
    throw InputError("--clear would remove what --resume goes on from; give only one of them");
  }
  if (given("--warm-up") && request.step.empty()) {
    throw InputError("--warm-up needs --step, since without it the whole run is timed");
  }
}

}  // namespace

std::optional<Request> read_request(const Words& arguments) {
  CLI::App app("Measures how far any MPI program scales, and what stops it.", "distbench-run");
  app.footer(examples);
  app.set_version_flag("--version", "distbench-run " DISTBENCH_VERSION);
  app.allow_extras();
  app.get_formatter()->column_width(30);
  declare_flags(app);

  const auto dashes = std::ranges::find(arguments, "--");
  try {
    app.parse(Words(std::reverse_iterator(dashes), arguments.rend() - 1));
  } catch (const CLI::Success& help) {
    app.exit(help);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see distbench-run --help", error.what()));
  }
  refuse_extras(app);
  Request request{.command_line = quoted(arguments)};
  read_flags(request, app);
  check_paired_flags(request, app);
  if (arguments.end() - dashes < 2) {
    throw InputError(
        "there is no program; give it after --, as in distbench-run --ranks 1,2 -- ./model");
  }
  request.command.assign(dashes + 1, arguments.end());
  return request;
}

}  // namespace distbench::driver
