#include "analysis/history/run_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "text/as_number.hpp"
#include "text/input_error.hpp"
#include "text/names.hpp"

namespace distbench {
namespace {

constexpr std::string_view run_signature = "distbench-run\t";
constexpr std::string_view acceptance_signature = "distbench-acceptance\t";
constexpr std::string_view end_mark = "end\t";
/// The parts' names follow these.
constexpr std::array<std::string_view, 10> measurement_columns{
    "name", "hardware", "unit", "better", "gates", "status", "value", "note", "slowdown", "point"};

constexpr std::string_view special_letters = "\\\t\n\r";
constexpr std::string_view escape_letters = "\\tnr";

std::string escaped_cell(std::string_view text) {
  std::string cell;
  for (const char letter : text) {
    const std::size_t special = special_letters.find(letter);
    if (special != std::string_view::npos) cell += '\\';
    cell += special == std::string_view::npos ? letter : escape_letters[special];
  }
  return cell;
}

std::string unescaped_cell(std::string_view cell) {
  if (cell.find('\\') == std::string_view::npos) return std::string(cell);
  std::string text;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    const bool escapes = cell[at] == '\\' && at + 1 < cell.size();
    const std::size_t special = escapes ? escape_letters.find(cell[++at]) : std::string_view::npos;
    text += special == std::string_view::npos ? cell[at] : special_letters[special];
  }
  return text;
}

/// Takes `text` up to `separator` off its front.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

[[noreturn]] void refuse_as_damaged(std::string_view why) {
  throw InputError(fmt::format("is damaged: {}", why));
}

template <class Number>
Number stored_number(std::string_view cell) {
  const std::optional<Number> number = as_number<Number>(cell);
  if (number && std::isfinite(*number)) return *number;
  refuse_as_damaged(fmt::format("\"{}\" is not a number", cell.substr(0, 40)));
}

template <class Enum>
Enum stored_status(const std::optional<Enum>& status) {
  if (!status) refuse_as_damaged("a status is unknown");
  return *status;
}

/// Calls visit(key, field) for each fact.
template <class Facts, class Visit>
void visit_run_facts(Facts& run, Visit visit) {
  visit("launch", run.launch);
  visit("source", run.source);
  visit("runner", run.runner);
  visit("status", run.status);
  visit("profiled", run.profiled);
  visit("time", run.time);
  visit("commit", run.origin.commit);
  visit("branch", run.origin.branch);
  visit("pr", run.origin.pull_request);
  visit("message", run.origin.message);
  visit("parent", run.origin.parent);
  visit("commit_time", run.origin.commit_time);
  visit("depth", run.origin.depth);
  visit("tags", run.origin.tags);
  visit("merge_base", run.origin.merge_base);
  visit("merge_base_time", run.origin.merge_base_time);
  visit("repository", run.origin.repository);
  visit("build_url", run.origin.build_url);
  visit("paired_with", run.paired_with);
}

template <class Facts, class Visit>
void visit_acceptance_facts(Facts& acceptance, Visit visit) {
  visit("series_id", acceptance.series_id);
  visit("series", acceptance.series);
  visit("launch", acceptance.launch);
  visit("commit", acceptance.commit);
  visit("reason", acceptance.reason);
  visit("time", acceptance.time);
  visit("pr", acceptance.pull_request);
  visit("most_percent", acceptance.max_percent);
}

/// What is unknown is left out.
struct FactWriter {
  std::string& text;

  void operator()(std::string_view key, const std::string& value) const {
    if (!value.empty()) text += fmt::format("{}\t{}\n", key, escaped_cell(value));
  }
  void operator()(std::string_view key, std::int64_t value) const {
    if (value != 0) (*this)(key, std::to_string(value));
  }
  void operator()(std::string_view key, bool value) const {
    if (value) (*this)(key, std::string("yes"));
  }
  void operator()(std::string_view key, RunStatus value) const {
    (*this)(key, std::string(to_text(value)));
  }
};

class FactReader {
 public:
  /// Takes the lines up to a blank one.
  explicit FactReader(std::string_view& body) {
    for (auto line = take_until(body, '\n'); !line.empty(); line = take_until(body, '\n')) {
      const std::string_view key = take_until(line, '\t');
      facts_[key] = line;
    }
  }

  void operator()(std::string_view key, std::string& value) { value = unescaped_cell(facts_[key]); }
  void operator()(std::string_view key, std::int64_t& value) {
    if (facts_.contains(key)) value = stored_number<std::int64_t>(facts_[key]);
  }
  void operator()(std::string_view key, bool& value) { value = facts_[key] == "yes"; }
  void operator()(std::string_view key, RunStatus& value) {
    value = stored_status(run_status_named(facts_[key]));
  }

 private:
  std::map<std::string_view, std::string_view> facts_;
};

std::string sealed(std::string text) {
  return text += fmt::format("{}{}\n", end_mark, fingerprint(text));
}

/// The lines between the first and the last, once those are checked. `spare` may hold them.
std::string_view unsealed(std::string_view text, std::string_view signature, std::string& spare) {
  if (text.find('\r') != std::string_view::npos) {
    // As git checks it out on Windows.
    std::ranges::remove_copy(text, std::back_inserter(spare), '\r');
    text = spare;
  }
  if (text.empty()) refuse_as_damaged("it is empty");
  if (!text.starts_with(signature)) refuse_as_damaged("it does not start as a history's file does");
  std::string_view body = text.substr(signature.size());
  if (const int version = stored_number<int>(take_until(body, '\n'));
      version > history_format_version) {
    throw InputError(fmt::format(
        "has format version {}, which needs a newer distbench (this one reads up to {})", version,
        history_format_version));
  }
  const std::size_t last = text.rfind('\n', text.find_last_not_of('\n')) + 1;
  const std::size_t first = text.size() - body.size();
  std::string_view seal = text.substr(last);
  if (!seal.starts_with(end_mark)) refuse_as_damaged("its last line is missing");
  seal.remove_prefix(end_mark.size());
  if (trim(seal) != fingerprint(text.substr(0, last))) {
    refuse_as_damaged("it does not match its checksum");
  }
  return text.substr(first, last - first);
}

std::string measurement_line(const Measurement& measurement, std::size_t parts) {
  const Metric& metric = measurement.metric;
  std::vector<std::string> cells{
      escaped_cell(metric.name),
      escaped_cell(metric.hardware),
      escaped_cell(metric.unit),
      metric.higher_is_better ? "higher" : "lower",
      metric.gates ? "yes" : "no",
      to_text(measurement.status),
      measurement.status == Status::ok ? fmt::format("{}", measurement.value) : "",
      escaped_cell(measurement.note),
      escaped_cell(measurement.injected_slowdown),
      escaped_cell(metric.point)};
  cells.resize(measurement_columns.size() + parts);
  for (const Part& part : measurement.parts) {
    cells.at(measurement_columns.size() + part.name) = fmt::format("{:.5g}", part.value);
  }
  return join(cells, "\t") + "\n";
}

Measurement parse_measurement(std::string_view line, std::size_t parts) {
  const auto next = [&] { return take_until(line, '\t'); };
  Measurement measurement;
  Metric& metric = measurement.metric;
  metric.name = unescaped_cell(next());
  metric.hardware = unescaped_cell(next());
  metric.unit = unescaped_cell(next());
  metric.higher_is_better = next() == "higher";
  metric.gates = next() == "yes";
  measurement.status = stored_status(status_named(next()));
  const std::string_view value = next();
  if (measurement.status == Status::ok) measurement.value = stored_number<double>(value);
  measurement.note = unescaped_cell(next());
  measurement.injected_slowdown = unescaped_cell(next());
  metric.point = unescaped_cell(next());
  measurement.parts.reserve(std::min(parts, line.size()));
  for (std::uint32_t name = 0; name < parts && !line.empty(); ++name) {
    const std::string_view cell = next();
    if (!cell.empty()) measurement.parts.push_back({name, stored_number<float>(cell)});
  }
  return measurement;
}

}  // namespace

std::string to_file_text(const Run& run) {
  std::string text = fmt::format("{}{}\n", run_signature, history_format_version);
  visit_run_facts(run, FactWriter{text});
  std::vector<std::string> header(measurement_columns.begin(), measurement_columns.end());
  for (const std::string& name : run.part_names) header.push_back(escaped_cell(name));
  text += fmt::format("\n{}\n", join(header, "\t"));
  for (const Measurement& measurement : run.measurements) {
    text += measurement_line(measurement, run.part_names.size());
  }
  return sealed(std::move(text));
}

std::string to_file_text(const Acceptance& acceptance) {
  std::string text = fmt::format("{}{}\n", acceptance_signature, history_format_version);
  visit_acceptance_facts(acceptance, FactWriter{text});
  return sealed(std::move(text));
}

bool is_run_file(std::string_view text) { return text.starts_with(run_signature); }

Run parse_run(std::string_view text) {
  std::string spare;
  std::string_view body = unsealed(text, run_signature, spare);
  Run run;
  visit_run_facts(run, FactReader(body));
  if (run.launch.empty() || run.origin.commit.empty()) {
    refuse_as_damaged("it names no launch, or no commit");
  }
  std::string_view header = take_until(body, '\n');
  for (const std::string_view column : measurement_columns) {
    if (take_until(header, '\t') != column) refuse_as_damaged("its columns are not a run's");
  }
  while (!header.empty()) run.part_names.push_back(unescaped_cell(take_until(header, '\t')));
  while (!body.empty()) {
    run.measurements.push_back(parse_measurement(take_until(body, '\n'), run.part_names.size()));
  }
  return run;
}

Acceptance parse_acceptance(std::string_view text) {
  std::string spare;
  std::string_view body = unsealed(text, acceptance_signature, spare);
  Acceptance acceptance;
  visit_acceptance_facts(acceptance, FactReader(body));
  return acceptance;
}

}  // namespace distbench
