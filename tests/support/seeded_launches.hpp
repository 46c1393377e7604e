#pragma once

#include <random>

#include "analysis/scaling/paired_change.hpp"

// Seeded launches, for the error rates of paired runs and of rankings.

namespace distbench::test {

/// A machine with normal noise, a drift of up to 10% that wanders, and spikes of 10 to 40%.
class NoisyMachine {
 public:
  struct Habits {
    double noise = 0.02;
    /// One launch's step of the drift.
    double drift = 0.005;
    double spike_share = 0.05;
  };

  NoisyMachine(unsigned seed, const Habits& habits) : random_(seed), habits_(habits) {}

  /// What a launch that truly takes `seconds` is seen to take.
  double launch(double seconds);
  double between(double low, double high);

 private:
  std::mt19937 random_;
  std::normal_distribution<double> normal_;
  Habits habits_;
  double drift_ = 0;
};

/// Launches both in turn, as distbench-run --versus does. The old command takes one second.
PairedChange seeded_paired_run(NoisyMachine& machine, double new_seconds,
                               std::size_t max_pairs = 40, std::size_t points = 1);

/// The share of seeded paired runs that end with that outcome.
double outcome_share(distbench::Outcome outcome, double new_seconds, int runs,
                     const NoisyMachine::Habits& habits = {});

}  // namespace distbench::test
