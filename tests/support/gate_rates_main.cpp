// Prints the table of error rates in docs/gate.md.

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "tests/support/gate_trials.hpp"

int main(int argc, char** argv) {
  using distbench::RuleKind;
  using distbench::test::Trial;
  const int histories = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (histories < 1) {
    std::fputs("usage: gate-rates HISTORIES\n", stderr);
    return 2;
  }
  std::puts("| Rule | 200 series, 40 runs | 200 series, 10 runs | 1,000 series, 40 runs |");
  std::puts("|---|---:|---:|---:|");
  for (auto [name, trial] :
       {std::pair("Robust, with paired runs", Trial{.pairs = true}),
        {"Robust", {}},
        {"Robust, with reruns", {.reruns = true}},
        {"Mean ± 2σ", {.rule = RuleKind::sigma}},
        {"Fixed 3%, unconfirmed", {.rule = RuleKind::fixed, .watch_is_alarm = true}},
        {"Fixed 3%, with reruns", {.rule = RuleKind::fixed, .reruns = true}}}) {
    fmt::print("| {} |", name);
    for (const auto& [series, runs] : {std::pair(200, 40), {200, 10}, {1000, 40}}) {
      trial.series = series;
      trial.runs = runs;
      fmt::print(" {:.1f}%, {:.1f}% |", 100 * false_alarm_rate(trial, histories),
                 100 * catch_rate(trial, histories));
    }
    std::puts("");
    std::fflush(stdout);
  }
}
