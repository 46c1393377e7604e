#include "sweep/measure/exchange_alone.hpp"

#include <algorithm>

#include "results/statistics.hpp"
#include "timing/batches.hpp"

namespace distbench {
namespace {

double seconds_per_run(const Domain& domain, HaloExchange& exchange) {
  const auto batch = [&](std::int64_t runs) {
    domain.stream().synchronize();
    domain.ranks().barrier();
    return time_repeats(domain.stream(), runs, [&] { exchange.run(); });
  };
  constexpr double batch_seconds = 0.005;
  const std::int64_t runs = repeats_lasting(batch_seconds, domain.ranks().max(batch(1)), 1000);
  return median(time_batches(runs, batch, 7));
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
