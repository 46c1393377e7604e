#include "sweep/run/provenance.hpp"

#include "device/fft.hpp"
#include "device/nccl_group.hpp"
#include "hdf5/file.hpp"
#include "host/platform.hpp"
#include "jit/compiler.hpp"
#include "results/point_names.hpp"
#include "sweep/run/build_info.hpp"
#include "sweep/run/leftover_snapshots.hpp"
#include "text/names.hpp"
#include "timing/annotation.hpp"

namespace distbench {
std::vector<std::pair<std::string, std::string>> build_facts() {
  const BuildInfo build = build_info();
  return {{"version", build.version},
          {commit_fact, build.commit},
          {"backend", device::backend_description()},
          {"mpi", mpi_description()},
          {"hdf5", hdf5::library_description()},
          {"nccl", device::nccl_description()},
          {"fft", device::fft_description()},
          {"jit", jit::nvrtc() != nullptr ? jit::nvrtc()->identity() : ""},
          {"annotations", annotation_library()},
          {"compiler", build.compiler},
          {"compiler_flags", build.flags},
          {"build_type", build.build_type}};
}

Launch describe_launch(const Request& request, const std::vector<RankSite>& sites,
                       const Plan& plan) {
  Launch launch = launch_on(sites);
  launch.provenance.insert({{"command_line", request.command_line},
                            {"suite", request.suite_text},
                            {build_fact, build_id()},
                            {"planned_points", std::to_string(plan.size())}});
  for (const PlannedPoint& point : plan) {
    launch.plan.push_back(describe_attempt(point.key, point.injected_slowdown()));
  }
  if (platform().is_simulated()) launch.provenance[simulated_fact] = sites.front().host.cpu_model;
  const std::set<std::string> folders = snapshot_folders(plan);
  launch.provenance[snapshot_folders_fact] = join({folders.begin(), folders.end()}, "\n");
  if (request.retry_failed) launch.provenance[retry_fact] = "yes";
  for (const auto& fact : build_facts()) launch.provenance.insert(fact);
  return launch;
}

}  // namespace distbench
