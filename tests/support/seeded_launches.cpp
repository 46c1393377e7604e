#include "tests/support/seeded_launches.hpp"

#include <algorithm>

namespace distbench::test {

double NoisyMachine::between(double low, double high) {
  return std::uniform_real_distribution(low, high)(random_);
}

double NoisyMachine::launch(double seconds) {
  drift_ = std::clamp(drift_ + habits_.drift * normal_(random_), -0.1, 0.1);
  const double spike = between(0, 1) < habits_.spike_share ? between(1.1, 1.4) : 1;
  return seconds * (1 + drift_) * spike * (1 + habits_.noise * normal_(random_));
}

PairedChange seeded_paired_run(NoisyMachine& machine, double new_seconds, std::size_t max_pairs,
                               std::size_t points) {
  std::vector<double> ratios;
  PairedChange change;
  while (!change.is_settled() && ratios.size() < max_pairs) {
    const bool is_new_first = ratios.size() % 2 == 1;
    const double first = machine.launch(is_new_first ? new_seconds : 1);
    const double second = machine.launch(is_new_first ? 1 : new_seconds);
    ratios.push_back(is_new_first ? first / second : second / first);
    change = judge_pairs(ratios, points);
  }
  return change;
}

double outcome_share(distbench::Outcome outcome, double new_seconds, int runs,
                     const NoisyMachine::Habits& habits) {
  double count = 0;
  for (int seed = 0; seed < runs; ++seed) {
    NoisyMachine machine(seed, habits);
    count += seeded_paired_run(machine, new_seconds).outcome == outcome ? 1 : 0;
  }
  return count / runs;
}

}  // namespace distbench::test
