#include "driver/side.hpp"

#include <algorithm>

#include "driver/outcome.hpp"
#include "text/input_error.hpp"

namespace distbench::driver {
namespace {

/// From the help of every release's distbench, and so of every command that is built on it.
constexpr std::string_view distbench_mark = "Measures how far a simulation scales over MPI ranks";

}  // namespace

Side::Side(Request request, Words command, std::filesystem::path folder, const RankParts& parts)
    : request_(std::move(request)), folder_(std::move(folder)), parts_(parts) {
  request_.command = std::move(command);
  request_.repeats = 1;
  plan();
  is_distbench_ = mentions(folder_ / points_.front().program.file, distbench_mark);
  const auto is_output = [](const std::string& word) {
    return word == "--output" || word.starts_with("--output=");
  };
  if (is_distbench_ && std::ranges::any_of(request_.command, is_output)) {
    throw InputError(
        "each launch of a distbench command needs an output of its own; give --output to "
        "distbench-run instead, before the --");
  }
}

void Side::plan() {
  const WorkingFolder working(folder_);
  points_ = plan_points(request_, parts_);
}

void Side::settle_ranks(Side& one, Side& other) {
  const auto links_mpi = [](const Side& side) {
    return !side.points_.front().program.mpi_library.empty();
  };
  const Request& request = one.request_;
  if (links_mpi(one) || links_mpi(other) || !request.ranks.empty() || request.sweep != "none" ||
      !request.launcher.empty()) {
    return;
  }
  for (Side* side : {&one, &other}) {
    side->request_.ranks = {1};
    side->plan();
  }
}

std::optional<Launched> Side::launch(std::size_t point) {
  const WorkingFolder working(folder_);
  PlannedPoint& planned = points_[point];
  if (is_distbench_) return launch_distbench(request_, planned);
  std::optional<Gathered> gathered = launch_once(request_, planned, parts_, [] {});
  if (gathered && gathered->point.reason.starts_with(no_mpi_reason)) {
    planned.is_intercepted = false;
    // A launcher's own start would hide a change.
    if (planned.key.ranks == 1 && request_.launcher.empty()) planned.launcher.clear();
    gathered = launch_once(request_, planned, parts_, [] {});
  }
  if (!gathered) return std::nullopt;
  auto& [measured, launch] = *gathered;
  std::string failure = measured.status == Status::ok ? "" : measured.reason;
  // Our own time is of something else, and must not stand in for it.
  for (const Warning& warning : measured.warnings) {
    if (warning.code == no_metric_code) failure = warning.message;
  }
  return Launched{
      {{{measured.launch_id, launch}}, {measured}}, launch.provenance[log_fact], failure};
}

}  // namespace distbench::driver
