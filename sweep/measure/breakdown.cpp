#include "sweep/measure/breakdown.hpp"

#include <algorithm>
#include <span>

#include "sweep/measure/device_clocks.hpp"
#include "timing/disturbance.hpp"
#include "timing/recorder.hpp"

namespace distbench {
namespace {

// Each step takes a few dozen events.
constexpr std::int64_t max_steps_per_batch = 256;
constexpr std::size_t min_batches = 3;
constexpr std::size_t max_batches = 15;
constexpr double enough_seconds = 1;

/// Keeps the domain's regions and launches timed for its own lifetime.
class Instruments {
 public:
  explicit Instruments(Domain& domain)
      : domain_(domain), clock_(domain.stream()), kernels_(domain.stream(), domain.recorder()) {
    clock_.time(domain.recorder());
    if (!device::is_gpu()) measure_own_delays(domain.recorder());
    domain.observe_launches(&kernels_);
  }
  Instruments(const Instruments&) = delete;
  Instruments& operator=(const Instruments&) = delete;
  ~Instruments() {
    domain_.recorder().stop_timing();
    domain_.observe_launches(nullptr);
  }

  Breakdown time_batch(Stepper& stepper, std::int64_t steps) {
    Recorder& recorder = domain_.recorder();
    recorder.regions().forget_steps();
    const std::int64_t first = recorder.timeline().steps();
    const Delays before = first > 0 ? recorder.delays() : Delays{};
    const double seconds = stepper.time_batch(steps);
    recorder.catch_up();
    if (!recorder.failure().empty()) throw std::runtime_error(recorder.failure());
    auto [kernels, bytes] = kernels_.take();
    const auto count = static_cast<double>(steps);
    divide(kernels, count);
    const Delays after = recorder.delays();
    return {recorder.regions().totals(),
            kernels,
            seconds / count,
            bytes / count,
            Delays{(after.working_seconds - before.working_seconds) / count,
                   (after.communicating_seconds - before.communicating_seconds) / count},
            {{first, first + steps}}};
  }

 private:
  Domain& domain_;
  StreamClock clock_;
  KernelTimer kernels_;
};

}  // namespace

bool Breakdown::covers(std::int64_t step) const {
  return std::ranges::any_of(
      batches, [&](const auto& batch) { return step >= batch.first && step < batch.second; });
}

Breakdown break_down(Domain& domain, Stepper& stepper, std::int64_t steps_per_sample,
                     bool is_noiseless) {
  const std::int64_t steps = std::min(steps_per_sample, max_steps_per_batch);
  Instruments instruments(domain);
  domain.recorder().restart(0);
  // Makes the events and the timeline's rows, so that the batches that count need not.
  instruments.time_batch(stepper, is_noiseless ? 1 : steps);
  domain.recorder().restart(0);

  std::vector<Breakdown> batches;
  const auto batch = [&](std::int64_t count) {
    return batches.emplace_back(instruments.time_batch(stepper, count)).step_seconds *
           static_cast<double>(count);
  };
  time_batches(steps, batch, [&](const BatchTimes& times) {
    return is_noiseless ||
           batches.size() >= (times.elapsed_seconds < enough_seconds ? max_batches : min_batches);
  });

  // The middle third, which is the same batches on every rank. Their mean is as robust as the
  // samples' median, and unlike medians its parts add up.
  std::ranges::stable_sort(batches, {}, &Breakdown::step_seconds);
  const std::size_t trimmed = batches.size() / 3;
  const auto kept = std::span(batches).subspan(trimmed, batches.size() - 2 * trimmed);
  const auto count = static_cast<double>(kept.size());
  Breakdown mean;
  Delays delays;
  for (const Breakdown& one : kept) {
    accumulate(mean.regions, one.regions);
    accumulate(mean.kernels, one.kernels);
    mean.step_seconds += one.step_seconds;
    mean.required_bytes += one.required_bytes;
    mean.batches.push_back(one.batches.front());
    delays.working_seconds += one.delays->working_seconds / count;
    delays.communicating_seconds += one.delays->communicating_seconds / count;
  }
  divide(mean.regions, count);
  divide(mean.kernels, count);
  mean.step_seconds /= count;
  mean.required_bytes /= count;
  if (!device::is_gpu()) mean.delays = delays;
  return mean;
}

double least_breakdown_seconds(std::int64_t steps_per_sample, double step_seconds) {
  const double batch =
      static_cast<double>(std::min(steps_per_sample, max_steps_per_batch)) * step_seconds;
  return batch + std::clamp(enough_seconds, min_batches * batch, max_batches * batch);
}

double bytes_per_cell(const Simulation& simulation, const Domain& domain,
                      const Breakdown& breakdown) {
  const auto cells =
      static_cast<double>(domain.ranks().sum(simulation.active_cells(domain.cells())));
  const double bytes = domain.ranks().rounded_sum(breakdown.required_bytes);
  if (const double own = simulation.bytes_per_cell(); own != Simulation::from_kernel_costs)
    return own;
  return cells > 0 ? bytes / cells - simulation.reread_bytes_per_cell() : 0;
}

}  // namespace distbench
