#include <algorithm>
#include <map>

#include "device/runtime.hpp"
#include "results/statistics.hpp"
#include "sweep/measure/messages_alone.hpp"
#include "sweep/measure/point_run.hpp"
#include "timing/largest_peers.hpp"

namespace distbench {
namespace {

/// One rank's messages to one peer, per step.
struct PeerTraffic {
  std::int64_t receiver = 0;
  double bytes = 0;
  double messages = 0;
};

/// Collective. This rank's median, over batches that the ranks start together.
double seconds_per_run(const PointRun& run, double batch_seconds, std::size_t batches,
                       const TimeBatch& time_batch) {
  const auto batch = [&](std::int64_t runs) {
    run.domain->stream().synchronize();
    run.ranks.barrier();
    return time_batch(runs);
  };
  if (run.request.sampling.is_noiseless) return batch(2) / 2;
  const std::int64_t runs = repeats_lasting(batch_seconds, run.ranks.max(batch(1)), 1000);
  return median(time_batches(runs, batch, batches));
}

/// On the slowest rank.
double seconds_for_messages(const PointRun& run, const MessageBuffers& buffers) {
  const std::unique_ptr<Channel> channel = run.transport->open(buffers);
  return run.ranks.max(seconds_per_run(run, 0.002, 5, [&](std::int64_t runs) {
    return buffers.messages.empty() ? 0 : time_exchanges(*channel, run.domain->stream(), runs);
  }));
}

/// By route.
std::vector<double> count_runs_per_step(PointRun& run) {
  // A case's time levels take turns, each with an exchange of its own. Two steps even that out.
  constexpr int steps = 2;
  std::vector<double> runs;
  for (const Route& route : run.domain->routes()) runs.push_back(static_cast<double>(route.runs));
  run.stepper->run(steps);
  for (auto count = runs.begin(); const Route& route : run.domain->routes()) {
    *count = (static_cast<double>(route.runs) - *count) / steps;
    ++count;
  }
  return runs;
}

/// With their packing and unpacking.
void time_halo_exchanges(PointRun& run, const std::vector<double>& runs_per_step) {
  double seconds = 0;
  double sent_bytes = 0;
  auto exchange = run.domain->exchanges().begin();
  for (std::size_t index = 0; index < runs_per_step.size(); ++index) {
    if (kind_of(run.domain->routes()[index].region) != RegionKind::halo) continue;
    HaloExchange& halos = *exchange++;
    if (runs_per_step[index] == 0) continue;
    seconds += runs_per_step[index] * seconds_per_run(run, 0.005, 7, [&](std::int64_t runs) {
                 return time_repeats(run.domain->stream(), runs, [&] { halos.run(); });
               });
    sent_bytes += runs_per_step[index] * static_cast<double>(halos.sent_bytes());
  }
  run.point.rank_exchange_alone_seconds = run.ranks.gather(seconds);
  run.point.rank_sent_bytes = run.ranks.gather(sent_bytes);
}

/// A reduction that lets some ranks out late makes the others wait in the next exchange, and only
/// its time alone tells that from a slow exchange.
void time_reductions(MessageTimes& times, const PointRun& run, const Totals& regions) {
  const auto region = regions.find(region_name::reduce);
  const double count = run.ranks.max(region != regions.end() ? region->second.calls : 0);
  if (count == 0 || run.ranks.size() == 1) return;
  const double seconds =
      count * run.ranks.max(seconds_per_run(run, 0.002, 5, [&](std::int64_t runs) {
        return time_repeats(run.domain->stream(), runs,
                            [&] { static_cast<void>(run.ranks.rounded_sum(1)); });
      }));
  times = {{region_name::reduce}, {count}, {seconds}, {seconds}};
}

void time_messages(PointRun& run, const std::vector<double>& runs_per_step, const Totals& regions) {
  MessageTimes times;
  time_reductions(times, run, regions);
  for (auto runs = runs_per_step.begin(); const Route& route : run.domain->routes()) {
    const double count = *runs++;
    if (count == 0 || run.ranks.sum(route.buffers.messages.size()) == 0) continue;
    const std::size_t kind = std::ranges::find(times.regions, route.region) - times.regions.begin();
    if (kind == times.regions.size()) {
      times.regions.emplace_back(route.region);
      for (auto* column : {&times.exchanges, &times.seconds, &times.latency_seconds}) {
        column->push_back(0);
      }
    }
    times.exchanges[kind] += count;
    times.seconds[kind] += count * seconds_for_messages(run, route.buffers);
    times.latency_seconds[kind] +=
        count * seconds_for_messages(run, cut_to(route.buffers, short_message_bytes));
  }
  if (!times.regions.empty()) run.point.evidence.message_times = std::move(times);
}

void gather_traffic(PointRun& run, const std::vector<double>& runs_per_step) {
  std::map<int, PeerTraffic> by_peer;
  for (auto runs = runs_per_step.begin(); const Route& route : run.domain->routes()) {
    const double count = *runs++;
    for (const Message& message : route.buffers.messages) {
      if (count == 0 || message.send_bytes == 0) continue;
      PeerTraffic& traffic = by_peer[message.peer];
      traffic = {message.peer, traffic.bytes + count * static_cast<double>(message.send_bytes),
                 traffic.messages + count};
    }
  }
  std::vector<PeerTraffic> own;
  own.reserve(by_peer.size());
  for (const auto& [peer, traffic] : by_peer) own.push_back(traffic);
  const auto [largest, left_out] = gather_largest_peers(
      run.ranks, std::move(own), [](const PeerTraffic& traffic) { return traffic.bytes; });
  Traffic all{.pairs_left_out = left_out};
  for (const auto& [sender, traffic] : largest) {
    all.sender.push_back(sender);
    all.receiver.push_back(traffic.receiver);
    all.bytes.push_back(traffic.bytes);
    all.messages.push_back(traffic.messages);
  }
  if (!all.sender.empty()) run.point.evidence.traffic = std::move(all);
}

}  // namespace

void fit_overlap(PointRun& run) {
  const DomainOptions& options = run.domain->options();
  const bool has_x_messages = run.domain->partition().shape()[0] > 1 || options.self_messages;
  if (device::is_gpu() || !options.overlap || !has_x_messages) return;
  run.enter("warming up");
  // So that every time level's exchange has timed its compute.
  run.stepper->run(2);
  for (HaloExchange& halos : run.domain->exchanges()) {
    if (run.ranks.sum(halos.has_split_rows() ? 1 : 0) == 0) continue;
    halos.fit_to_messages(seconds_for_messages(run, halos.buffers()));
  }
}

void time_exchanges_alone(PointRun& run, const Totals& regions) {
  const std::vector<double> runs_per_step = count_runs_per_step(run);
  time_halo_exchanges(run, runs_per_step);
  time_messages(run, runs_per_step, regions);
  gather_traffic(run, runs_per_step);
}

}  // namespace distbench
