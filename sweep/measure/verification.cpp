
#include <fmt/format.h>

#include "decomposition/field_checks.hpp"
#include "sweep/measure/point_run.hpp"

namespace distbench {
namespace {

bool mark_wrong(PointRun& run, std::string reason) {
  run.point.status = Status::wrong;
  run.point.reason = std::move(reason);
  return false;
}

std::string checksum_of_verification_steps(PointRun& run) {
  run.simulation->start();
  run.domain->poison_halos(true);
  run.stepper->run(verification_steps);
  run.domain->poison_halos(false);
  return fmt::format("{:016x}", checksum(*run.domain, run.simulation->state()));
}

/// The checks count what is wrong, and so would pass if their own kernels never ran.
bool kernels_visited_every_cell(PointRun& run) {
  const device::LaunchCounts& counts = run.domain->stream().counts();
  const std::uint64_t due = run.ranks.sum(counts.cells_to_reduce);
  const std::uint64_t visited = run.ranks.sum(counts.cells_reduced);
  if (run.point.samples.empty()) run.point.checked_cells = visited;
  if (visited == due) return true;
  return mark_wrong(run, fmt::format("the checks visited {} of their {} cells, so kernels are not "
                                     "running as they are launched",
                                     visited, due));
}

}  // namespace

bool verify(PointRun& run) {
  run.enter("verifying");
  for (HaloExchange& exchange : run.domain->exchanges()) {
    if (const std::uint64_t misplaced = count_misplaced_cells(*run.domain, exchange);
        misplaced > 0) {
      return mark_wrong(
          run, fmt::format("the halo exchange left the wrong value in {} cells", misplaced));
    }
  }

  std::optional<std::string> apron_checksum;
  if (run.has_flux_tiles) {
    run.domain->set_flux_tile(device::FluxTile::apron);
    apron_checksum = checksum_of_verification_steps(run);
    run.domain->set_flux_tile(device::FluxTile::edges);
  }
  run.point.checksum = checksum_of_verification_steps(run);
  if (count_not_finite(*run.domain, run.simulation->state()) > 0) {
    return mark_wrong(
        run,
        fmt::format("the state is not finite after {} steps: it blew up, or read a halo that no "
                    "exchange filled",
                    verification_steps));
  }
  if (apron_checksum.value_or(run.point.checksum) != run.point.checksum) {
    return mark_wrong(run,
                      fmt::format("the checksum is {} with the edges flux tile, but {} with apron",
                                  run.point.checksum, *apron_checksum));
  }
  const Accuracy accuracy = run.simulation->accuracy();
  if (!kernels_visited_every_cell(run)) return false;
  run.simulation->fix_work();
  run.point.error = accuracy.error;
  run.point.tolerance = accuracy.tolerance;
  // Agreed, in case the simulation's verdict is its own rank's alone.
  if (run.ranks.min(accuracy.error <= accuracy.tolerance ? 1 : 0) == 1) return true;
  return mark_wrong(run, fmt::format("{} is {:.2e}, and at most {:.2e} is allowed", accuracy.what,
                                     accuracy.error, accuracy.tolerance));
}

bool is_still_finite(PointRun& run) {
  const bool is_finite = count_not_finite(*run.domain, run.simulation->state()) == 0 ||
                         mark_wrong(run, "the state did not stay finite while it was timed");
  if (is_finite && kernels_visited_every_cell(run)) return true;
  run.point.samples.clear();
  return false;
}

}  // namespace distbench
