#include "tests/support/seeded_races.hpp"

#include <algorithm>
#include <map>

namespace distbench::test {

double good_choice_share(const SeededGrid& grid, int races) {
  double good = 0;
  for (int seed = 0; seed < races; ++seed) {
    NoisyMachine machine(seed, {});
    std::vector<double> by_method(grid.rules.methods);
    for (double& cost : by_method) cost = machine.between(0, grid.spread);
    std::map<Entrant, double> truth;
    for (std::size_t partition = 0; partition < grid.rules.partitions; ++partition) {
      const double by_partition = machine.between(0, grid.spread);
      for (std::size_t method = 0; method < by_method.size(); ++method) {
        truth[{partition, method}] =
            1 + by_partition + by_method[method] + machine.between(0, grid.spread / 3);
      }
    }
    const Entrant winner = run_race(grid.rules, [&](const Entrant& entrant) {
      return TrialTimes{machine.launch(truth.at(entrant)), 1, grid.budget};
    });
    const auto beats_it = [&](const auto& other) { return 1.02 * other.second < truth.at(winner); };
    good += std::ranges::none_of(truth, beats_it) ? 1 : 0;
  }
  return good / races;
}

}  // namespace distbench::test
