// Prints the tables of error rates in docs/changes.md and docs/settings.md.

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "tests/support/seeded_races.hpp"

int main(int argc, char** argv) {
  using enum distbench::Outcome;
  namespace test = distbench::test;
  const int runs = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (runs < 1) {
    std::fputs("usage: decision-rates RUNS\n", stderr);
    return 2;
  }
  std::puts("| Noise | True change | Slower | Faster | Same | Undecided | Pairs, on average |");
  std::puts("|---:|---:|---:|---:|---:|---:|---:|");
  for (const auto& [noise, percent] : {std::pair(2, 0), {2, 5}, {2, -5}, {2, 20}, {5, 0}, {5, 5}}) {
    const test::NoisyMachine::Habits habits{noise / 100.0};
    const double seconds = 1 + percent / 100.0;
    fmt::print("| {}% | {}% |", noise, percent);
    for (const auto outcome : {slower, faster, same, undecided})
      fmt::print(" {:.1f}% |", 100 * test::outcome_share(outcome, seconds, runs, habits));
    std::size_t pairs = 0;
    for (int seed = 0; seed < runs; ++seed) {
      test::NoisyMachine machine(seed, habits);
      pairs += test::seeded_paired_run(machine, seconds).pairs;
    }
    fmt::print(" {:.0f} |\n", static_cast<double>(pairs) / runs);
  }

  std::puts(
      "\n| Partitions × methods | Spread | 25 trials | 50 trials | 100 trials | 200 trials |");
  std::puts("|---|---:|---:|---:|---:|---:|");
  for (const distbench::RaceRules rules : {distbench::RaceRules{3, 2}, {10, 2}, {10, 6}}) {
    for (const double spread : {0.05, 0.2}) {
      fmt::print("| {} × {} | {:.0f}% |", rules.partitions, rules.methods, 100 * spread);
      for (const double budget : {25, 50, 100, 200})
        fmt::print(" {:.1f}% |", 100 * test::good_choice_share({rules, spread, budget}, runs));
      std::puts("");
    }
  }
}
