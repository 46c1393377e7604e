#include "sweep/measure/ceilings.hpp"

#include <algorithm>
#include <utility>

#include "device/launch.hpp"
#include "device/runtime.hpp"
#include "parallel/agreement.hpp"
#include "results/statistics.hpp"
#include "sweep/measure/ceiling_kernels.hpp"

namespace distbench {
namespace {

// Past any cache; more would only take longer.
constexpr double max_working_bytes = 4e9;
constexpr int windows = 5;
constexpr double usual_window_seconds = 0.04;
// Few, so that a burst hides the synchronisation that ends it.
constexpr double bursts_per_window = 10;

/// A box of about that many values, whose rows and planes follow each other in memory.
Box box_of(double values) {
  const auto count = std::max<Index>(1, static_cast<Index>(values));
  const Index width = std::min<Index>(count, 512);
  const Index rows = count / width >= 1024 ? 32 : 1;
  return {{}, {width, rows, count / (width * rows)}};
}

double window_seconds_for(const SamplingRule& sampling) {
  return usual_window_seconds * std::min(1.0, sampling.max_seconds.value_or(1));
}

}  // namespace

double least_ceiling_seconds(const SamplingRule& sampling) {
  // Two ways of copying or more, before and after the steps, and then the FMA ceiling.
  constexpr int least_rates = 5;
  return least_rates * windows * window_seconds_for(sampling);
}

Ceilings::Ceilings(Communicator ranks, const SamplingRule& sampling, Checkpoint before_window)
    : ranks_(std::move(ranks)),
      before_window_(std::move(before_window)),
      min_window_seconds_(window_seconds_for(sampling)) {}

/// Ranks work for equal times, not equal counts: a rank that finished first would leave the
/// others more than their share.
double Ceilings::calls_per_second(const device::Stream& stream,
                                  const std::function<void()>& call) const {
  const auto burst = [&](Index calls) { return time_repeats(stream, calls, std::cref(call)); };
  burst(1);
  ranks_.barrier();
  const double call_seconds = std::max(burst(1), 1e-7);
  const Index calls = repeats_lasting(min_window_seconds_ / bursts_per_window, call_seconds);
  const double window_seconds = std::max(min_window_seconds_, 3 * ranks_.max(call_seconds));
  const auto is_full = [&](const BatchTimes& times) {
    return times.elapsed_seconds >= window_seconds;
  };
  const auto window = [&](Index /*repeats*/) {
    if (before_window_) before_window_();
    ranks_.barrier();
    return mean(time_batches(calls, burst, is_full).seconds);
  };
  return 1 / median(time_batches(1, window, windows));
}

template <class Real>
double Ceilings::fma_rate() const {
  // Enough to fill a GPU many times over, or to give each CPU thread a few short rows.
  const Index planes = device::is_gpu() ? device::resident_threads() / 128 : device::host_threads();
  const Box box{{}, {512, 4, planes}};
  const device::Stream stream;
  device::Buffer values;
  all_or_none(ranks_, [&] {
    values = device::upload(stream, "the FMA ceiling", std::vector<Real>(box.cells(), 1));
  });
  const MultiplyAdds<Real> kernel{
      {values.data<Real>(), box.extent(0), box.extent(0) * box.extent(1)}, 0.5};
  return static_cast<double>(box.cells() * kernel.operations) *
         calls_per_second(stream, [&] { device::for_each_cell(stream, box, kernel); });
}

double Ceilings::copy_bytes_per_second(double working_bytes) const {
  if (const auto speeds = platform().described_speeds()) return speeds->bytes_per_second;
  const Box box = box_of(std::min(working_bytes, max_working_bytes) / (2 * sizeof(double)));
  const Index bytes = box.cells() * static_cast<Index>(sizeof(double));
  const device::Stream stream;
  device::Buffer from;
  device::Buffer to;
  all_or_none(ranks_, [&] {
    from = device::Buffer("the copy ceiling", bytes);
    to = device::Buffer("the copy ceiling", bytes);
  });
  const Index plane = box.extent(0) * box.extent(1);
  device::for_each_cell(stream, box, WriteRamp{{from.data<double>(), box.extent(0), plane}});

  const CopyValues kernel{{from.data<double>(), box.extent(0), plane},
                          {to.data<double>(), box.extent(0), plane}};
  // A low ceiling would flatter every case, so several ways of copying compete.
  std::vector<std::function<void()>> ways{[&] { device::for_each_cell(stream, box, kernel); }};
  if (device::is_gpu()) {
    ways.emplace_back([&] { device::copy(stream, to.data(), from.data(), bytes); });
  } else {
    ways.emplace_back([&] { device::for_each_cell(stream, box, CopyValuesAhead{kernel}); });
    ways.emplace_back([&] { device::for_each_cell(stream, box, CopyValuesInPairs{kernel}); });
  }
  // All ranks take the same one, since their rates must have been reached at the same time.
  double best_rate = 0;
  for (const std::function<void()>& way : ways) {
    const double rate = calls_per_second(stream, way);
    if (ranks_.sum(rate > best_rate ? 2 : 0) > static_cast<Bits64>(ranks_.size())) best_rate = rate;
  }
  return 2 * static_cast<double>(bytes) * best_rate;
}

double Ceilings::fma_operations_per_second(Precision precision) const {
  if (const auto speeds = platform().described_speeds()) return speeds->operations_per_second;
  return precision == Precision::f32 ? fma_rate<float>() : fma_rate<double>();
}

std::optional<Warning> ceiling_warning(double before, double after) {
  if (std::max(before, after) <= 1.1 * std::min(before, after)) return std::nullopt;
  return Warning{"unsteady-ceiling",
                 "copy bandwidth moved by over 10% during the point, so shares of it are rough; "
                 "find a quieter machine"};
}

}  // namespace distbench
