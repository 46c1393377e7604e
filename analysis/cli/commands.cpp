#include "analysis/cli/commands.hpp"

#include <fmt/format.h>

#include "analysis/document/folder.hpp"
#include "analysis/export/best_json.hpp"
#include "analysis/export/export.hpp"
#include "analysis/export/scaling_json.hpp"
#include "analysis/export/trace.hpp"
#include "analysis/input/numbers.hpp"
#include "analysis/profiles/profiles.hpp"
#include "analysis/report/best_section.hpp"
#include "analysis/report/comparison_report.hpp"
#include "analysis/report/kernel_report.hpp"
#include "analysis/report/scaling_report.hpp"
#include "results/point_names.hpp"
#include "storage/store.hpp"
#include "text/choices.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

Inputs inputs_of(const ReportRequest& request) {
  choice_of("--sweep", request.tables.sweep, {"weak", "strong"});
  choice_of("--decimal", request.tables.decimal, {"point", "comma"});
  choice_of("--rate-per", request.tables.rate_per, {"total", "rank", "node"});
  if (const std::string& unit = request.tables.time_unit; !unit.empty() && !seconds_in(unit))
    parse_choice("--time-unit", unit, {"ns", "us", "ms", "s", "min", "h", "day"});
  Inputs inputs = read_inputs(request.files, request.tables, request.checksum, request.encoding);
  const auto has_rates = [](const ForeignTable& table) { return table.unit.rate.has_value(); };
  if (!request.tables.rate_per.empty() && std::ranges::none_of(inputs.tables, has_rates))
    throw InputError(
        "--rate-per is for rates, and every table was read as times; give --rate-column");
  inputs.labels = request.labels;
  return inputs;
}

[[noreturn]] void refuse_as_empty(const std::filesystem::path& file) {
  throw InputError(fmt::format("{} holds no points", file.string()));
}

}  // namespace

std::string choice_of(const char* flag, const std::string& value,
                      const std::vector<std::string>& choices) {
  return value.empty() ? choices.front() : parse_choice(flag, value, choices);
}

std::string run_scaling(const ReportRequest& request) {
  const std::string format = choice_of("--format", request.format, {"text", "json"});
  const Inputs inputs = inputs_of(request);
  if (inputs.results.points.empty() && inputs.tables.empty())
    refuse_as_empty(request.files.front());
  if (!request.asked.campaign.nodes.empty())
    check_campaign(series_of(inputs), request.asked.campaign);
  if (request.folder) write_report(scaling_report(inputs, request.asked), *request.folder);
  if (format == "json") return scaling_json(inputs, request.asked);
  const std::string summary = to_plain_text(scaling_summary(inputs, request.asked));
  if (!request.folder) return summary + "\nAdd -o DIR for the whole report, with its figures.\n";
  return fmt::format("{}\nWrote {}, with report.md, the figures and the tables beside it.\n",
                     summary, printable((*request.folder / "index.html").string()));
}

std::string run_timeline(const ReportRequest& request) {
  Inputs inputs;
  inputs.results = read_stores(request.files, request.checksum);
  return export_trace(inputs, request.timeline_ranks);
}

std::string run_export(const ReportRequest& request) {
  const std::string format =
      choice_of("--format", request.format, {"json", "csv", "markdown", "github-action-benchmark"});
  const Inputs inputs = inputs_of(request);
  if (format == "json") return export_json(inputs);
  if (format == "github-action-benchmark") return export_action_benchmark(inputs);
  return format == "csv" ? export_csv(inputs) : export_markdown(inputs);
}

std::string run_kernels(const ReportRequest& request) {
  const std::string format = choice_of("--format", request.format, {"text", "markdown", "json"});
  const std::vector<Profile> profiles =
      read_profiles(request.files, request.checksum, request.encoding);
  if (format == "json") return kernel_json(profiles);
  const Document document = kernel_report(profiles, request.top);
  return format == "text" ? to_plain_text(document) : to_markdown(document);
}

CheckOutput run_compare(const ReportRequest& request) {
  const std::string format = choice_of("--format", request.format, {"text", "markdown", "json"});
  const Results before = Store(request.files.front(), request.checksum).read();
  const Results after = Store(request.files.back(), request.checksum).read();
  if (before.points.empty()) refuse_as_empty(request.files.front());
  if (after.points.empty()) refuse_as_empty(request.files.back());
  const Comparison comparison = compare(before, after);
  if (!comparison.any_key_shared) {
    throw InputError(fmt::format(
        "{} and {} have no point in common; the first starts with {}, and the second with {}. To "
        "rank different settings, use distbench-report best, or to see machines side by side, "
        "scaling",
        request.files.front().string(), request.files.back().string(),
        describe_key(before.points.front().key), describe_key(after.points.front().key)));
  }
  const bool passes = !request.fails_on_slower ||
                      std::ranges::none_of(comparison.points, [](const PointComparison& point) {
                        return point.changes.front().outcome == Outcome::slower;
                      });
  if (request.fails_on_slower && comparison.points.empty()) {
    throw InputError(
        "--fail-on-slower has nothing to judge, since no point has a time on both sides; " +
        comparison.left_out.front());
  }
  if (format == "json") return {export_json(comparison), passes};
  const Document document = comparison_report(comparison);
  return {format == "text" ? to_plain_text(document) : to_markdown(document), passes};
}

std::string run_best(const ReportRequest& request) {
  const std::string format = choice_of("--format", request.format, {"text", "markdown", "json"});
  const Results results = read_stores(request.files, request.checksum);
  if (results.points.empty()) refuse_as_empty(request.files.front());
  const std::vector<RankedProblem> problems =
      rank_settings(series_of(results), results, request.problems);
  std::vector<std::string> left_out;
  for (const Point& point : results.points) {
    if (point.status == Status::ok) continue;
    left_out.push_back(fmt::format("{}: {} ({}).", describe_settings(point.key),
                                   to_text(point.status), point.reason));
  }
  if (format == "json")
    return json_text(Json{{"problems", problems_json(problems)}, {"left_out", left_out}});
  const Document document = best_report(problems, left_out);
  return format == "text" ? to_plain_text(document) : to_markdown(document);
}

}  // namespace distbench
