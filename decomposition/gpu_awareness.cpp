#include "decomposition/gpu_awareness.hpp"

#include <dlfcn.h>

#include <vector>

#include "device/runtime.hpp"
#include "parallel/communicator.hpp"

namespace distbench {
namespace {

/// Looked up at run time, since the library that runs may not be the one that was built against.
std::optional<bool> ask_library() {
  // The emulator stands between us and the library, and takes device memory for it.
  if (device::is_emulated()) return true;
  // Open MPI says "rocm" where MPICH says "hip".
  const std::vector<const char*> queries =
      device::gpu_platform() == "cuda"
          ? std::vector{"MPIX_Query_cuda_support"}
          : std::vector{"MPIX_Query_rocm_support", "MPIX_Query_hip_support"};
  for (const char* name : queries) {
    void* query = dlsym(RTLD_DEFAULT, name);
    if (query == nullptr) continue;
    // Open MPI 4's query says how it was built, even if this switch has turned the support off.
    const auto* switched_on = static_cast<const bool*>(dlsym(RTLD_DEFAULT, "opal_cuda_support"));
    const bool open_mpi_4 = mpi_description().starts_with("Open MPI v4");
    if (open_mpi_4 && (switched_on == nullptr || !*switched_on)) return false;
    return reinterpret_cast<int (*)()>(query)() == 1;
  }
  return std::nullopt;
}

}  // namespace

bool is_gpu_aware(std::optional<bool> answer, const std::string& mpi_library,
                  const Environment& variable) {
  if (const auto verdict = variable("DISTBENCH_GPU_AWARE_MPI")) return verdict == "1";
  // Cray's variable lingers in job scripts, and means nothing to another MPI.
  if (mpi_library.find("CRAY") != std::string::npos) {
    return variable("MPICH_GPU_SUPPORT_ENABLED") == "1";
  }
  return answer.value_or(false);
}

bool mpi_is_gpu_aware() {
  return device::is_gpu() && is_gpu_aware(ask_library(), mpi_description(), environment_variable);
}

}  // namespace distbench
