#include "tests/support/synthetic_history.hpp"

#include <fmt/format.h>

#include "analysis/gate/gate_report.hpp"

namespace distbench::test {
namespace {

Run run_with(const SyntheticHistory::Values& values) {
  Run run{{.source = "synthetic"}};
  for (const auto& [name, value] : values) {
    run.measurements.push_back({.metric = {.name = name, .unit = "s"}, .value = value});
  }
  return run;
}

}  // namespace

Run& SyntheticHistory::add(Run run, Origin origin) {
  constexpr std::int64_t start_of_2026 = 1'767'225'600'000'000;
  constexpr std::int64_t hour = 3'600'000'000;
  run.launch = fmt::format("launch-{}", runs.size());
  run.time = time_text(start_of_2026 + hour * std::ssize(runs));
  run.origin = std::move(origin);
  return runs.emplace_back(std::move(run));
}

Run& SyntheticHistory::commit_run(Run run) {
  const std::string parent = fmt::format("c{}", commits_);
  return add(std::move(run),
             {.commit = fmt::format("c{}", ++commits_), .branch = "main", .parent = parent});
}

Run& SyntheticHistory::commit(const Values& values) { return commit_run(run_with(values)); }

Run& SyntheticHistory::rerun(const Values& values) {
  return add(run_with(values), runs.back().origin);
}

Run& SyntheticHistory::pair(const std::string& name, double value, const Estimate& ratio,
                            const std::string& outcome, const std::string& against) {
  Run& run = rerun({{name, value}});
  run.paired_with = against;
  run.measurements[0].parts = {run.part(paired_part, value / ratio.value)};
  if (ratio.interval)
    run.measurements[0].parts.push_back(run.part(paired_low_part, value / ratio.high()));
  run.measurements[0].note = fmt::format("{}{}", paired_code, outcome);
  return run;
}

Run& SyntheticHistory::push(std::int64_t pull_request, const std::string& merge_base,
                            const Values& values) {
  return add(run_with(values), {.commit = fmt::format("p{}", runs.size()),
                                .branch = "topic",
                                .pull_request = pull_request,
                                .merge_base = merge_base});
}

void SyntheticHistory::commits(const std::vector<double>& values) {
  for (const double value : values) commit({{"a", value}});
}

void SyntheticHistory::steady(int count) {
  for (int run = 0; run < count; ++run) commit({{"a", 100 + 0.5 * (run % 3 - 1)}});
}

History SyntheticHistory::build() const {
  HistoryBuilder builder;
  for (const Run& run : runs) builder.add(run);
  for (const Acceptance& acceptance : acceptances) builder.add(acceptance);
  return std::move(builder).finish();
}

const Judgement& Checked::of(const std::string& name) const {
  for (const Judgement& judgement : check.judgements) {
    if (judgement.series->metric.name == name) return judgement;
  }
  throw std::out_of_range(name + " was not judged");
}

std::string Checked::text() const { return to_plain_text(check_report(history, check)); }

}  // namespace distbench::test
