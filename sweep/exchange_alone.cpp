#include "distbench/sweep/exchange_alone.hpp"

#include <algorithm>

#include "distbench/results/statistics.hpp"
#include "distbench/timing/stopwatch.hpp"

namespace distbench {
namespace {

double seconds_per_run(const Domain& domain, HaloExchange& exchange) {
  const auto mean_of = [&](int runs) {
    domain.stream().synchronize();
    domain.ranks().barrier();
    const Stopwatch stopwatch;
    for (int run = 0; run < runs; ++run) {
      exchange.run();
    }
    domain.stream().synchronize();
    return stopwatch.seconds() / runs;
  };
  constexpr double batch_seconds = 0.005;
  const auto runs =
      static_cast<int>(std::clamp(batch_seconds / domain.ranks().max(mean_of(1)), 1.0, 1000.0));
  std::vector<double> batches(7);
  std::ranges::generate(batches, [&] { return mean_of(runs); });
  return median(batches);
}

}  // namespace

ExchangeAlone time_exchanges_alone(Domain& domain, Stepper& stepper) {
  // A case's time levels take turns, each with an exchange of its own. Two steps even that out.
  constexpr int steps = 2;
  std::vector<std::int64_t> runs_before;
  for (const HaloExchange& exchange : domain.exchanges()) runs_before.push_back(exchange.runs());
  stepper.run(steps);

  ExchangeAlone alone;
  auto before = runs_before.begin();
  for (HaloExchange& exchange : domain.exchanges()) {
    const double runs_per_step = static_cast<double>(exchange.runs() - *before++) / steps;
    if (runs_per_step == 0) continue;
    alone.seconds += runs_per_step * seconds_per_run(domain, exchange);
    alone.sent_bytes += runs_per_step * static_cast<double>(exchange.sent_bytes());
  }
  return alone;
}

}  // namespace distbench
