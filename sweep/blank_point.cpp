#include "distbench/sweep/blank_point.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "distbench/machine/launch_record.hpp"
#include "distbench/results/results.hpp"
#include "distbench/sweep/build_info.hpp"
#include "distbench/sweep/machine_checks.hpp"

namespace distbench {
namespace {

Hardware hardware_of_first(int count, const Machine& machine) {
  const Communicator& ranks = machine.ranks;
  const Hardware own =
      ranks.is_root() ? hardware_of(Sites(machine.sites).first(count)) : Hardware{};
  return {ranks.broadcast(own.nodes), ranks.broadcast(own.ranks_per_node),
          ranks.broadcast(own.threads), ranks.broadcast(own.cpu_model),
          ranks.broadcast(own.gpu_model)};
}

}  // namespace

void complete_keys(Plan& plan, const Machine& machine) {
  const std::string profiler = profiler_on_any(machine.ranks);
  std::map<int, Hardware> known;
  for (PlannedPoint& point : plan) {
    const auto [entry, added] = known.try_emplace(point.ranks());
    Hardware& hardware = entry->second;
    if (added) hardware = hardware_of_first(point.ranks(), machine);
    point.nodes = hardware.nodes;
    hardware.write_to(point.key);
    if (!profiler.empty()) point.key.flags["profiler"] = profiler;
  }
}

Point blank_point(const PlannedPoint& planned, const Machine& machine, const std::string& launch_id,
                  std::size_t index) {
  Point point{.id = point_id(launch_id, index),
              .launch_id = launch_id,
              .key = planned.key,
              .injected_slowdown = planned.injected_slowdown(),
              .groups = planned.groups,
              .global_size = planned.global_size,
              .nodes = planned.nodes,
              .reason = planned.refusal};
  if (!planned.runnable()) return point;
  if (machine.ranks.is_root()) {
    point.warnings =
        placement_warnings(footprint_of(planned), Sites(machine.sites).first(planned.ranks()));
  }
  if (!planned.why_this_transport.empty()) {
    point.warnings.push_back({"hidden-gpus", planned.why_this_transport});
  }
  if (device::is_emulated()) {
    point.warnings.push_back(
        {warning_code::emulated,
         "the GPUs were emulated on a CPU, so the times say nothing of a GPU"});
  }
  if (build_info().debug) {
    point.warnings.push_back({warning_code::debug_build,
                              "this is a debug build, so its times mean little; build a Release"});
  }
  if (const auto profiler = point.key.flags.find("profiler"); profiler != point.key.flags.end()) {
    point.warnings.push_back(
        {warning_code::profiled, fmt::format("it ran under {}", profiler->second)});
  } else if (planned.request->profile) {
    point.warnings.push_back(
        {warning_code::profiled, "it ran with --profile, which times too few steps"});
  }
  return point;
}

}  // namespace distbench
