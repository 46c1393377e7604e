#include "driver/batch_system.hpp"

#include <algorithm>
#include <fstream>

#include "analysis/history/helper_program.hpp"
#include "driver/process.hpp"
#include "host/host_probe.hpp"
#include "text/flag_values.hpp"

namespace distbench::driver {
namespace {

/// Slurm writes some counts as "64(x2),32".
std::optional<std::int64_t> leading_count(const std::optional<std::string>& text) {
  const auto count = text ? digits_value(text->substr(0, text->find_first_of("(,"))) : std::nullopt;
  return count > 0 ? count : std::nullopt;
}

std::optional<Room> slurm_room(const Environment& variable) {
  const auto nodes = leading_count(variable("SLURM_JOB_NUM_NODES"));
  if (!nodes) return std::nullopt;
  auto each = leading_count(variable("SLURM_NTASKS_PER_NODE"));
  const auto tasks = leading_count(variable("SLURM_NTASKS"));
  if (!each && tasks) each = (*tasks + *nodes - 1) / *nodes;
  if (!each) each = leading_count(variable("SLURM_TASKS_PER_NODE"));
  return Room{tasks.value_or(*nodes * each.value_or(1)), each.value_or(1)};
}

/// The file has a line for each rank, with its host.
std::optional<Room> room_in_host_file(const std::optional<std::string>& file) {
  std::map<std::string, std::int64_t> hosts;
  Room room{0, 1};
  std::ifstream lines(file.value_or(""));
  for (std::string host; lines >> host; ++room.ranks) {
    room.ranks_per_node = std::max(*room.ranks_per_node, ++hosts[host]);
  }
  return hosts.empty() ? std::nullopt : std::optional(room);
}

bool is_open_mpi(const std::filesystem::path& library) {
  return !library.empty() && mentions(library, "ompi_mpi_comm_world");
}

/// Under another MPI's mpirun, each rank would run alone.
std::string mpirun_for(const std::filesystem::path& library, const std::filesystem::path& ours) {
  std::error_code missing;
  if (library.empty() || std::filesystem::equivalent(library, ours, missing)) {
    if (ours.filename().string().starts_with("libmpich") && find_executable("mpirun.mpich")) {
      return "mpirun.mpich";
    }
    return "mpirun";
  }
  // Debian keeps its MPIs side by side.
  std::string suffixed = is_open_mpi(library) ? "mpirun.openmpi" : "mpirun.mpich";
  if (library.string().find("-linux-gnu/") != std::string::npos && find_executable(suffixed)) {
    return suffixed;
  }
  return find_executable(library.parent_path().parent_path() / "bin/mpirun").value_or("mpirun");
}

}  // namespace

Room find_room(const Environment& variable) {
  if (const auto room = slurm_room(variable)) return *room;
  for (const char* name : {"PBS_NODEFILE", "LSB_DJOB_HOSTFILE"}) {
    if (const auto room = room_in_host_file(variable(name))) return *room;
  }
  return {std::max<std::int64_t>(1, std::ssize(describe_host().cores))};
}

void allow_shared_cores() {
  setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);
  setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 0);
}

Words default_launcher(const Program& program, const std::filesystem::path& our_mpi_library,
                       const Environment& variable) {
  if (variable("SLURM_JOB_ID")) {
    Words srun{"srun", "-N", "{nodes}", "-n", "{ranks}", "--kill-on-bad-exit"};
    // Open MPI starts under no other of Slurm's plugins, and few sites make this one the default.
    if (!variable("SLURM_MPI_TYPE") &&
        is_open_mpi(program.mpi_library.empty() ? our_mpi_library : program.mpi_library) &&
        run_helper({"srun", "--mpi=list"}).both().find("pmix") != std::string::npos) {
      srun.emplace_back("--mpi=pmix");
    }
    return srun;
  }
  if (variable("FLUX_URI")) return {"flux", "run", "-n", "{ranks}"};
  if (variable("PBS_JOBID")) return {"mpiexec", "-n", "{ranks}"};
  return {mpirun_for(program.mpi_library, our_mpi_library), "-n", "{ranks}"};
}

}  // namespace distbench::driver
