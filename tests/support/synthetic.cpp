#include "tests/support/synthetic.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/input_error.hpp"

namespace distbench::test {

Point synthetic_point(std::int64_t ranks, double seconds, const std::string& launch) {
  const auto on_each_rank = [&](double value) { return std::vector<double>(ranks, value); };
  const auto cells = static_cast<double>(1000 * ranks);
  return {.id = fmt::format("{}-{:06}", launch, ranks),
          .launch_id = launch,
          .key = {{.case_name = "diffusion",
                   .options = {{"scheme", "weno5"}},
                   .sweep = "weak",
                   .size = {10, 10, 10}},
                  {.ranks = ranks, .ranks_per_node = ranks, .partition = {1, 1, ranks}},
                  {.threads = 1,
                   .precision = "f64",
                   .backend = "kokkos",
                   .transport = "mpi-host",
                   .overlap = true},
                  {.cpu_model = "Some CPU"}},
          .global_size = {10, 10, 10 * ranks},
          .nodes = 1,
          .status = Status::ok,
          .checksum = "0123456789abcdef",
          .error = 1e-16,
          .tolerance = 1e-14,
          .steps_per_sample = 4,
          .samples = std::vector<double>(10, seconds),
          .stopped_by = "settled",
          .bytes_per_cell = 16,
          .rank_cells = std::vector<std::int64_t>(ranks, 1000),
          .rank_copy_bytes_per_second = on_each_rank(32000),
          .rank_fma_operations_per_second = on_each_rank(80000),
          .rank_sent_bytes = on_each_rank(1600),
          .rank_exchange_alone_seconds = on_each_rank(0.5 * seconds),
          .regions = {{"step", 1, on_each_rank(seconds)},
                      {"step/compute", 1, on_each_rank(0.75 * seconds)},
                      {"step/halo", 2, on_each_rank(0.25 * seconds)}},
          .kernels = {{"diffuse", 1, on_each_rank(0.75 * seconds), {cells, 16 * cells, 8 * cells}}},
          .instrumentation_ratio = 1.01,
          .snapshots = {"parallel", 8000 * ranks, {0.5}}};
}

Evidence synthetic_evidence(std::int64_t ranks, double seconds) {
  const std::vector<double> zeros(ranks);
  Timeline timeline{{"step/compute", "step/halo"}, std::vector<std::int64_t>(16, 2)};
  for (const double share : {0.75, 0.25}) {
    timeline.seconds.resize(timeline.seconds.size() + 16 * ranks,
                            static_cast<float>(2 * share * seconds));
  }
  for (int column = 0; column < 16; column += 4) timeline.seconds[column] *= 1.5;
  Traffic traffic{.bytes = std::vector<double>(ranks, 1600),
                  .messages = std::vector<double>(ranks, 2)};
  for (std::int64_t rank = 0; rank < ranks; ++rank) {
    traffic.sender.push_back(rank);
    traffic.receiver.push_back((rank + 1) % ranks);
  }
  return {timeline,
          Waiting{32, 1, {0.25 * seconds, 0, 0}, 0, {"step/compute"}, zeros},
          Periods{{"step/compute"}, {8}},
          Disturbance{zeros, zeros, zeros, zeros, std::vector<std::int64_t>(ranks), zeros, zeros},
          traffic,
          MessageTimes{{"step/halo"}, {2}, {0.2 * seconds}, {0.05 * seconds}},
          NodeLinks{{0}, {1e-6}, {1e10}}};
}

Results synthetic_results(std::vector<Point> points) {
  Results results{.points = std::move(points)};
  for (const Point& point : results.points) {
    results.launches[point.launch_id] = {
        .provenance = {{"build_id", "build-a"}, {"command_line", "distbench --size 1×2×3"}},
        .placement = {{0, 1}, {"node1", "node2"}, {"0-3", "4"}, {"", ""}}};
  }
  return results;
}

double NoisyTimes::next() {
  state_ = correlation_ * state_ + std::sqrt(1 - correlation_ * correlation_) * normal_(random_);
  // Slow steps stray further than fast ones.
  return std::exp(spread_ * (state_ > 0 ? 2 * state_ : state_));
}

std::string input_error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace distbench::test
