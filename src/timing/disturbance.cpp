#include "timing/disturbance.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "results/metrics.hpp"
#include "results/statistics.hpp"
#include "text/names.hpp"
#include "text/units.hpp"

namespace distbench {

void DisturbanceWatch::start() {
  if (!platform().is_simulated()) started_ = read_processor_times();
  polls_ = 0;
  gpu_totals_ = {};
}

void DisturbanceWatch::poll() {
  if (!gpu_ || platform().seconds() < next_poll_) return;
  constexpr double interval_seconds = 0.5;
  const GpuReading reading = gpu_->read();
  polls_ += 1;
  gpu_totals_.throttled_share += reading.throttled_share;
  gpu_totals_.processes = std::max(gpu_totals_.processes, reading.processes);
  next_poll_ = platform().seconds() + interval_seconds;
}

RankDisturbance DisturbanceWatch::result(double min_seconds) const {
  if (!started_) return {.processor = {.queued = 0}};
  ProcessorTimes now = read_processor_times();
  now.wall_seconds = std::max(now.wall_seconds, started_->wall_seconds + min_seconds);
  return {shares_between(*started_, now), polls_ > 0 ? gpu_totals_.throttled_share / polls_ : 0,
          gpu_totals_.processes};
}

void measure_own_delays(Recorder& recorder) {
  const auto delay = std::make_shared<RunQueueDelay>();
  if (platform().is_simulated() || !delay->seconds()) return;
  recorder.measure_delays([delay] { return delay->seconds().value_or(0); });
}

Disturbance disturbance_of(const Point& point, std::span<const RankDisturbance> ranks,
                           bool delays_are_timed) {
  const std::vector<double>& steps = find_region(point, region_name::step)->rank_seconds;
  const std::vector<double> working = rank_working_seconds(point);
  const std::vector<double> compute = rank_seconds_in(point, RegionKind::compute);
  const double whole = std::ranges::max(steps);
  // A rank that is held up while it waits does no harm, until the message is there.
  const double transfer =
      std::max(0.0, whole - stepping_mean(point, working) - imbalance_seconds(point));

  Disturbance all;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const auto& [running, queued, stolen, throttled] = ranks[rank].processor;
    const std::optional<Delays>& measured = ranks[rank].delays;
    Delays delays = measured.value_or(Delays{0, queued.value_or(0) * steps[rank]});
    const double queued_share =
        delays_are_timed ? (delays.working_seconds + delays.communicating_seconds) / whole
                         : queued.value_or(0);
    // Older kernels count a throttled thread as queued too.
    const double unqueued = stolen + std::max(0.0, throttled - queued_share);
    // It falls on the time that the rank ran. A rank spins while it waits, but may sleep in its
    // work.
    const double communicating = std::max(0.0, steps[rank] - working[rank]);
    const double wanted = (running + unqueued) * steps[rank];
    const double in_communication = wanted > communicating ? communicating / wanted : 1;
    delays.working_seconds += unqueued * steps[rank] * (1 - in_communication);
    delays.communicating_seconds += unqueued * steps[rank] * in_communication;

    const double taken = delays.working_seconds + delays.communicating_seconds;
    if (measured) delays.communicating_seconds = std::min(delays.communicating_seconds, transfer);
    double harmful = 1;
    // Regions that were timed apart from the samples are a guide only if they were delayed too.
    if (measured && taken > (delays_are_timed ? 0 : (queued_share + unqueued) * whole / 2)) {
      harmful = (delays.working_seconds + delays.communicating_seconds) / taken;
    } else if (measured) {
      harmful = std::min(1.0, (working[rank] + transfer) / whole);
    }
    all.process_share.push_back(harmful * std::max(0.0, queued_share - throttled));
    all.hypervisor_share.push_back(harmful * stolen);
    all.quota_share.push_back(harmful * throttled);
    all.gpu_clock_share.push_back(ranks[rank].gpu_clock_share);
    all.gpu_processes.push_back(std::max(0, ranks[rank].gpu_processes));
    all.working_seconds.push_back(std::min(
        working[rank], delays.working_seconds + ranks[rank].gpu_clock_share * compute[rank]));
    all.communicating_seconds.push_back(delays.communicating_seconds);
  }
  const auto is_unknown = [](const RankDisturbance& rank) { return !rank.processor.queued; };
  if (std::ranges::any_of(ranks, is_unknown)) all.process_share.clear();
  return all;
}

std::optional<Warning> disturbance_warning(const Disturbance& disturbance) {
  std::vector<std::string> facts;
  const std::size_t worst = disturbance.worst_rank();
  if (disturbance.share(worst) > max_undisturbed_share) {
    std::int64_t others = -1;
    for (std::size_t rank = 0; rank < disturbance.quota_share.size(); ++rank) {
      if (disturbance.share(rank) > max_undisturbed_share) ++others;
    }
    facts.push_back(fmt::format("rank {} lost {} of its time to {}", worst,
                                format_percent(disturbance.share(worst)),
                                disturbance.source(worst)));
    if (others > 0) {
      facts.push_back(fmt::format("{} lost over {:g}% too", counted(others, "other"),
                                  100 * max_undisturbed_share));
    }
  }
  const auto most = std::ranges::max_element(disturbance.gpu_processes);
  if (*most > 0) {
    facts.push_back(fmt::format("rank {}'s GPU had {} other process{} on it",
                                most - disturbance.gpu_processes.begin(), *most,
                                *most == 1 ? "" : "es"));
  }
  if (facts.empty()) return std::nullopt;
  return Warning{warning_code::disturbed,
                 join(facts, ", and ") + "; measure it again on hardware of its own"};
}

void gather_disturbance(Point& point, const Communicator& ranks, const RankDisturbance& own,
                        bool delays_are_timed) {
  const std::vector<RankDisturbance> all = ranks.gather(own);
  const Timing* step = find_region(point, region_name::step);
  if (step == nullptr || sum(step->rank_seconds) <= 0) return;
  point.evidence.disturbance = disturbance_of(point, all, delays_are_timed);
  if (const auto warning = disturbance_warning(*point.evidence.disturbance)) {
    point.warnings.push_back(*warning);
  }
}

}  // namespace distbench
