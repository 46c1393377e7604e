// What distbench's own machinery costs. scripts/performance runs it.
//
//   distbench-overhead             a region, and the timed pass against a bare loop
//   mpirun -n 8 distbench-overhead one working rank, while the others idle or are stopped
//
// Rivals take turns, and each turn gives one ratio, so a machine whose speed drifts is fair to
// both.

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "host/stopwatch.hpp"
#include "results/median_interval.hpp"
#include "sweep/measure/device_clocks.hpp"
#include "sweep/measure/stepper.hpp"
#include "sweep/plan/plan.hpp"
#include "sweep/preflight/machine.hpp"

namespace distbench {
namespace {

using Seconds = std::function<double()>;

void print_estimate(const std::string& what, const std::vector<double>& values, const char* unit) {
  const MedianEstimate estimate = estimate_median(values);
  const auto [low, high] = estimate.interval.value_or(Interval{});
  fmt::print("{}: {:.2f}{} (95% interval {:.2f} to {:.2f})\n", what, estimate.median, unit, low,
             high);
}

void print_excess(const std::string& what, int turns, const Seconds& rival, const Seconds& base) {
  std::vector<double> percentages;
  for (int turn = 0; turn < turns; ++turn) {
    const bool rival_first = turn % 2 == 0;
    const double first = rival_first ? rival() : base();
    const double second = rival_first ? base() : rival();
    percentages.push_back(100 * ((rival_first ? first / second : second / first) - 1));
  }
  print_estimate(what, percentages, "%");
}

/// The default case on one rank.
struct Bench {
  Bench(const Communicator& alone, Index edge)
      : point(make_plan({.matrix = {.sizes = {{edge, edge, edge}}}}, catalogue, 1).front()),
        transport(point.transport->create(alone, point.chunk_bytes)),
        domain(alone, point.partition(), *transport),
        simulation(point.chosen_case->create(domain, point.precision, point.options)),
        stepper(domain, *simulation) {
    simulation->start();
    steps = warm_up({}, [&](std::int64_t count) { return stepper.time_batch(count); });
  }

  double bare_loop() const {
    const Stopwatch stopwatch;
    for (std::int64_t step = 0; step < steps; ++step) simulation->step();
    domain.stream().synchronize();
    return stopwatch.seconds();
  }

  Catalogue catalogue = built_in_catalogue();
  PlannedPoint point;
  std::unique_ptr<Transport> transport;
  Domain domain;
  std::unique_ptr<Simulation> simulation;
  Stepper stepper;
  std::int64_t steps = 0;
};

void measure_region(const std::string& what, StreamClock* clock) {
  constexpr int regions = 5000;
  Recorder recorder;
  RegionNode& region = recorder.region("step/halo/pack");
  if (clock != nullptr) clock->time(recorder);
  std::vector<double> nanoseconds;
  for (int turn = 0; turn < 200; ++turn) {
    const Stopwatch stopwatch;
    for (int count = 0; count < regions; ++count) const Recorder::Scope scope(recorder, region);
    nanoseconds.push_back(1e9 * stopwatch.seconds() / regions);
    recorder.catch_up();
  }
  print_estimate(what, nanoseconds, " ns");
}

void measure_alone(const Communicator& alone) {
  measure_region("a region in the timed pass", nullptr);
  const device::Stream stream;
  StreamClock clock(stream);
  measure_region("a region in the breakdown", &clock);
  for (const Index edge : {32, 256}) {
    Bench bench(alone, edge);
    print_excess(
        fmt::format("the timed pass over a bare loop, at {}^3", edge), edge == 32 ? 1500 : 600,
        [&] { return bench.stepper.time_batch(bench.steps); }, [&] { return bench.bare_loop(); });
  }
}

/// All ranks must be on one host, since a stopped process stands for one that is not there.
void measure_among_idlers(const Communicator& world) {
  if (world.node().size() != world.size()) throw std::runtime_error("run this on one node");
  const std::vector<pid_t> processes = world.gather(getpid());
  if (const std::optional<Communicator> alone = world.first(1)) {
    Bench bench(*alone, 256);
    const auto batch_after = [&](int signal) {
      for (int rank = 1; rank < world.size(); ++rank) kill(processes[rank], signal);
      return bench.stepper.time_batch(4 * bench.steps);
    };
    // An odd count of turns ends with the idlers stopped, and an even one with them running.
    print_excess(
        fmt::format("one rank among {} idle ones, over that rank alone", world.size() - 1), 200,
        [&] { return batch_after(SIGCONT); }, [&] { return batch_after(SIGSTOP); });
  }
  world.sleeping_barrier();
}

}  // namespace
}  // namespace distbench

int main() try {
  const distbench::MpiSession mpi;
  const auto world = distbench::Communicator::world();
  distbench::device::select(0);
  const distbench::device::Session device;
  if (world.size() == 1) {
    distbench::measure_alone(world);
  } else {
    distbench::measure_among_idlers(world);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "distbench-overhead: %s\n", error.what());
  return 1;
}
