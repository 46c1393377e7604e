#include "tests/support/synthetic_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tests/support/synthetic.hpp"

namespace distbench::test {

Point point_with(std::int64_t ranks, const Step& step, const std::string& sweep,
                 const std::string& launch) {
  const double longest = step.compute * (ranks > 1 ? step.slow_rank : 1);
  const double seconds = longest + step.halo + step.transpose + step.reduce;
  Point point = synthetic_point(ranks, seconds, launch);
  point.key.sweep = sweep;
  point.key.ranks_per_node = std::min<std::int64_t>(ranks, 4);
  point.nodes = (ranks + 3) / 4;
  if (sweep == "strong") point.rank_cells.assign(ranks, 1'000'000 / ranks);
  point.rank_copy_bytes_per_second.assign(ranks, step.copy_bytes_per_second);
  point.rank_sent_bytes.assign(ranks, step.sent_bytes);

  std::vector<double> compute(ranks, step.compute);
  if (ranks > 1) compute[ranks - 2] = longest;
  point.regions = {{"step", 1, std::vector<double>(ranks, seconds)}, {"step/compute", 1, compute}};
  for (const auto& [name, own] : {std::pair{"step/halo", step.halo},
                                  {"step/reduce", step.reduce},
                                  {"step/transpose", step.transpose}}) {
    const bool waits = name == std::string(step.waits_in);
    if (own == 0 && !waits) continue;
    Timing& region = point.regions.emplace_back(Timing{name, 1});
    for (const double busy : compute)
      region.rank_seconds.push_back(own + (waits ? longest - busy : 0));
  }
  return point;
}

Inputs inputs_with(std::vector<Point> points) {
  Inputs inputs{synthetic_results(std::move(points))};
  for (auto& [id, launch] : inputs.results.launches) launch.placement = {};
  for (const Point& point : inputs.results.points) {
    Placement& placement = inputs.results.launches[point.launch_id].placement;
    for (auto rank = std::ssize(placement.host); rank < point.key.ranks; ++rank) {
      placement.world_rank.push_back(rank);
      placement.host.push_back(fmt::format("node{}", rank / 4));
      placement.cores.push_back(std::to_string(rank % 4));
      placement.gpu_uuid.push_back(fmt::format("GPU-{:04x}", rank));
    }
  }
  return inputs;
}

Inputs synthetic_sweep(const std::string& sweep, const std::vector<std::int64_t>& counts,
                       const std::function<Step(double ranks)>& step) {
  std::vector<Point> points;
  points.reserve(counts.size());
  for (const std::int64_t ranks : counts) {
    points.push_back(point_with(ranks, step(static_cast<double>(ranks)), sweep));
  }
  return inputs_with(std::move(points));
}

}  // namespace distbench::test
