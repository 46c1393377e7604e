#include "host/launcher.hpp"

#include <array>
#include <cstdlib>

#include "text/as_number.hpp"

namespace distbench {
namespace {

struct Variables {
  const char* size;
  const char* rank;
  const char* rank_on_node;
  LauncherFamily family = LauncherFamily::other;
};

// MPI's own launchers come first: inside a Slurm job, their ranks inherit Slurm's variables from
// the daemon that started them. SLURM_NTASKS is left out, since a batch script has it too.
constexpr std::array<Variables, 8> launchers{{
    {"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK",
     LauncherFamily::open_mpi},
    {"MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_LOCAL_RANK",
     LauncherFamily::hydra},
    {"PMI_SIZE", "PMI_RANK", "MPI_LOCALRANKID", LauncherFamily::hydra},
    {"PALS_LOCAL_SIZE", "PALS_RANKID", "PALS_LOCAL_RANKID"},
    {"JSM_NAMESPACE_SIZE", "JSM_NAMESPACE_RANK", "JSM_NAMESPACE_LOCAL_RANK"},
    {"FLUX_JOB_SIZE", "FLUX_TASK_RANK", "FLUX_TASK_LOCAL_ID"},
    {"SLURM_STEP_NUM_TASKS", "SLURM_PROCID", "SLURM_LOCALID", LauncherFamily::slurm},
    {"PMIX_SIZE", "PMIX_RANK", "PMI_LOCAL_RANK"},
}};

std::optional<int> count_in(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const std::optional<int> count = as_number<int>(*text);
  return count >= 0 ? count : std::nullopt;
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

std::optional<Launcher> find_launcher(const Environment& variable) {
  std::optional<Launcher> found;
  for (const Variables& names : launchers) {
    const std::optional<int> size = count_in(variable(names.size));
    if (!found && size) {
      found = Launcher{names.size, *size, count_in(variable(names.rank)).value_or(0)};
    }
    // srun's PMI-2 gives the size under one name, and the rank on the node under another.
    const std::optional<int> rank_on_node = count_in(variable(names.rank_on_node));
    if (found && rank_on_node) {
      found->rank_on_node = rank_on_node;
      found->family = names.family;
      break;
    }
  }
  return found;
}

}  // namespace distbench
